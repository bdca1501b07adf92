package dev.warpscope.ui.common;

import java.util.concurrent.Executor;

import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.PlatformUI;

/** Hands work to the UI thread, without ever waiting for it, and does the chores that every UI bundle has. */
public final class Ui {
	private Ui() {
	}

	/** Runs the task on the UI thread, unless the workbench has closed. */
	public static void later(Runnable task) {
		Display display = PlatformUI.isWorkbenchRunning() ? PlatformUI.getWorkbench().getDisplay() : null;
		if (display != null && !display.isDisposed()) {
			display.asyncExec(task);
		}
	}

	/** An executor on the UI thread that drops its tasks once the widget is disposed. */
	public static Executor whileAlive(Widget widget) {
		return task -> later(() -> {
			if (!widget.isDisposed()) {
				task.run();
			}
		});
	}

	/** The parent for a modal dialog. Call this on the UI thread. */
	public static Shell shell() {
		return PlatformUI.getWorkbench().getModalDialogShellProvider().getShell();
	}

	/** Puts a text on the clipboard. Call this on the UI thread. */
	public static void copy(String text) {
		Clipboard clipboard = new Clipboard(Display.getCurrent());
		clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
		clipboard.dispose();
	}
}
