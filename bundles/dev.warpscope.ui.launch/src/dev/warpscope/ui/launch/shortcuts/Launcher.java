package dev.warpscope.ui.launch.shortcuts;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.statushandlers.StatusManager;

import dev.warpscope.ui.common.Ui;

/** Launches a configuration that exists, or else a new one, and asks where there is a choice. UI thread only. */
final class Launcher {
	/** Saves a new configuration. */
	interface Creation {
		ILaunchConfiguration create() throws CoreException;
	}

	private Launcher() {
	}

	static void launch(List<ILaunchConfiguration> existing, Creation creation) {
		try {
			launchOneOf(existing.isEmpty() ? List.of(creation.create()) : existing);
		} catch (CoreException e) {
			StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW | StatusManager.LOG);
		}
	}

	static void launchOneOf(List<ILaunchConfiguration> configurations) {
		choose(configurations, Messages.CHOOSE_CONFIGURATION, ILaunchConfiguration::getName)
				.ifPresent(chosen -> DebugUITools.launch(chosen, ILaunchManager.DEBUG_MODE));
	}

	/** The only item, or the one that the user picks. */
	static <T> Optional<T> choose(List<T> items, Messages question, Function<T, String> label) {
		if (items.size() == 1) {
			return Optional.of(items.get(0));
		}
		ElementListSelectionDialog dialog = new ElementListSelectionDialog(Ui.shell(),
				LabelProvider.createTextProvider(item -> label.apply(items.get(items.indexOf(item)))));
		dialog.setTitle(Messages.TITLE.text());
		dialog.setMessage(question.text());
		dialog.setElements(items.toArray());
		return dialog.open() == Window.OK ? Optional.of(items.get(items.indexOf(dialog.getFirstResult())))
				: Optional.empty();
	}
}
