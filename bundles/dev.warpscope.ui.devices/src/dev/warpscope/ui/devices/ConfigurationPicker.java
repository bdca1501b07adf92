package dev.warpscope.ui.devices;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationListener;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.ui.common.Ui;

/** A drop-down list of this machine and the launch configurations that start a program. It follows their changes. */
final class ConfigurationPicker implements ILaunchConfigurationListener {
	private final ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
	private final Combo combo;
	private final Executor ui;
	private final Runnable changed;
	private List<ILaunchConfiguration> listed = List.of();

	/** The listener runs when another entry is picked, and when the picked configuration is edited. */
	ConfigurationPicker(Composite parent, Runnable changed) {
		this.changed = changed;
		combo = new Combo(parent, SWT.READ_ONLY);
		ui = Ui.whileAlive(combo);
		combo.addListener(SWT.Selection, event -> changed.run());
		manager.addLaunchConfigurationListener(this);
		combo.addDisposeListener(event -> manager.removeLaunchConfigurationListener(this));
		fill();
	}

	Optional<ILaunchConfiguration> picked() {
		int index = combo.getSelectionIndex();
		return index > 0 ? Optional.of(listed.get(index - 1)) : Optional.empty();
	}

	@Override
	public void launchConfigurationAdded(ILaunchConfiguration configuration) {
		launchConfigurationChanged(configuration);
	}

	@Override
	public void launchConfigurationRemoved(ILaunchConfiguration configuration) {
		launchConfigurationChanged(configuration);
	}

	@Override
	public void launchConfigurationChanged(ILaunchConfiguration configuration) {
		if (!configuration.isWorkingCopy()) {
			ui.execute(() -> {
				Optional<ILaunchConfiguration> before = picked();
				fill();
				if (before.equals(Optional.of(configuration)) || !before.equals(picked())) {
					changed.run();
				}
			});
		}
	}

	private void fill() {
		Optional<ILaunchConfiguration> before = picked();
		listed = configurations();
		List<String> names = new ArrayList<>(List.of(Messages.THIS_MACHINE.text()));
		listed.forEach(configuration -> names.add(configuration.getName()));
		combo.setItems(names.toArray(String[]::new));
		combo.select(before.map(listed::indexOf).orElse(-1) + 1);
		combo.requestLayout();
	}

	private List<ILaunchConfiguration> configurations() {
		try {
			return List.of(manager.getLaunchConfigurations(Settings.launchType())).stream()
					.filter(ConfigurationPicker::startsProgram)
					.sorted(Comparator.comparing(ILaunchConfiguration::getName, String.CASE_INSENSITIVE_ORDER))
					.toList();
		} catch (CoreException e) {
			return List.of();
		}
	}

	private static boolean startsProgram(ILaunchConfiguration configuration) {
		try {
			return Settings.MODE.get(configuration) == Mode.RUN
					&& !configuration.getAttribute(ILaunchManager.ATTR_PRIVATE, false);
		} catch (CoreException e) {
			return false;
		}
	}
}
