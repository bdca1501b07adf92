package dev.warpscope.workbench.tests.launch;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.jface.dialogs.TitleAreaDialog;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Button;

import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.Ui;

/** The Debug Configurations dialog, open on one configuration. */
final class LaunchDialog extends Widgets implements AutoCloseable {
	private LaunchDialog() {
		super(Workbench.shell("Debug Configurations"));
	}

	static LaunchDialog on(ILaunchConfiguration configuration) {
		Ui.later(() -> DebugUITools.openLaunchConfigurationDialogOnGroup(Workbench.window().getShell(),
				new StructuredSelection(configuration), IDebugUIConstants.ID_DEBUG_LAUNCH_GROUP));
		LaunchDialog dialog = new LaunchDialog();
		Wait.until("the tabs", () -> !dialog.tabs().isEmpty());
		dialog.show("Main");
		return dialog;
	}

	List<String> tabs() {
		return Workbench.call(() -> visible(CTabFolder.class).stream().flatMap(folder -> Stream.of(folder.getItems()))
				.map(item -> item.getText().replace("&", "")).toList());
	}

	/** Shows a tab and has it apply its settings, which the dialog otherwise does at moments of its own. */
	void show(String tab) {
		int index = tabs().indexOf(tab);
		Workbench.run(() -> {
			dialog().setActiveTab(index);
			dialog().updateButtons();
		});
	}

	/** The error that the dialog shows; blank for none. */
	String error() {
		return Workbench.call(() -> Objects.toString(((TitleAreaDialog) dialog()).getErrorMessage(), ""));
	}

	boolean isDirty() {
		return Workbench.call(() -> visible(Button.class).stream()
				.anyMatch(button -> button.getText().replace("&", "").equals("Revert") && button.isEnabled()));
	}

	private ILaunchConfigurationDialog dialog() {
		return (ILaunchConfigurationDialog) shell().getData();
	}

	/** Drops what was not applied, so that closing asks nothing. */
	@Override
	public void close() {
		if (isDirty()) {
			click("Revert");
		}
		Workbench.run(((Window) Workbench.call(this::dialog))::close);
	}
}
