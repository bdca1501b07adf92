package dev.warpscope.workbench.tests.history;

import java.util.List;
import java.util.stream.Stream;

import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;

import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.diagnostics.work.Background;

/** Works one of the two dialogs. */
record DialogDriver(Shell shell) {
	static DialogDriver await(String title) {
		return new DialogDriver(Workbench.shell(title));
	}

	/** Runs a command, and waits for its dialog. */
	static DialogDriver open(String command, String title) {
		Wait.until("the command to be enabled", () -> Workbench
				.call(() -> Workbench.window().getService(ICommandService.class).getCommand(command).isEnabled()));
		Workbench.call(() -> Workbench.window().getService(IHandlerService.class).executeCommand(command, null));
		return await(title);
	}

	/** The texts of the drop-down lists, and then those of the text fields. */
	List<String> content() {
		return Workbench.call(() -> Stream.concat(Workbench.controls(shell, Combo.class).stream().map(Combo::getText),
				Workbench.controls(shell, Text.class).stream().map(Text::getText)).toList());
	}

	DialogDriver type(int field, String text) {
		Workbench.run(() -> Workbench.controls(shell, Text.class).get(field).setText(text));
		return this;
	}

	boolean canAccept() {
		return Workbench.call(() -> shell.getDefaultButton().isEnabled());
	}

	/** Waits for the dialog's job too: a breakpoint is listed a moment before the sessions have heard of it. */
	void accept() {
		Workbench.run(() -> shell.getDefaultButton().notifyListeners(SWT.Selection, null));
		Wait.until("the dialog's job to end", () -> Job.getJobManager().find(Background.FAMILY).length == 0);
	}
}
