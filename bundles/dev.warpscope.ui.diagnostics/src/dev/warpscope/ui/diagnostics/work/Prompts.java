package dev.warpscope.ui.diagnostics.work;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;

import dev.warpscope.ui.common.Ui;

/** Lets a job talk to the user. The job waits for the UI thread, and never the other way round. */
public final class Prompts {
	private final Shell parent;
	private final String title;

	/** Something to do on the UI thread, with a parent for dialogs. */
	public interface Interaction<T> {
		T with(Shell shell) throws CoreException;
	}

	Prompts(Shell parent, String title) {
		this.parent = parent;
		this.title = title;
	}

	public String title() {
		return title;
	}

	/** Not through syncExec, which would interrupt a UI thread that is waiting for the workspace. */
	public <T> T call(Interaction<T> interaction) throws CoreException {
		FutureTask<T> task = new FutureTask<>(() -> interaction.with(shell()));
		Ui.later(task);
		try {
			return task.get();
		} catch (InterruptedException e) {
			Thread.currentThread().interrupt();
			throw new OperationCanceledException();
		} catch (ExecutionException e) {
			if (e.getCause() instanceof CoreException failure) {
				throw failure;
			}
			throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
		}
	}

	public void run(Runnable task) throws CoreException {
		call(shell -> {
			task.run();
			return null;
		});
	}

	/** Asks whether to do something; the action is the label of the button that says yes. */
	public boolean confirm(String question, String action) throws CoreException {
		return call(shell -> MessageDialog.open(MessageDialog.QUESTION, shell, title, plain(question), SWT.SHEET,
				action, Messages.NOT_NOW.text()) == 0);
	}

	/** Says why something cannot be done for the user, and offers the text with which to do it themselves. */
	public void offerText(String reason, String text) throws CoreException {
		call(shell -> {
			if (new SnippetDialog(shell, title, plain(reason), text).open() == Window.OK) {
				Ui.copy(text);
			}
			return null;
		});
	}

	public void inform(String message) {
		Ui.later(() -> MessageDialog.openInformation(shell(), title, plain(message)));
	}

	void problem(String message) {
		Ui.later(() -> MessageDialog.openError(shell(), title, plain(message)));
	}

	/** A dialog that started a job may have closed since. */
	private Shell shell() {
		return parent == null || parent.isDisposed() ? Ui.shell() : parent;
	}

	private static String plain(String message) {
		return LegacyActionTools.escapeMnemonics(String.valueOf(message));
	}
}
