package dev.warpscope.ui.common;

import java.util.concurrent.Executor;

import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.PlatformUI;

/** Hands work to the UI thread, without ever waiting for it. */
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
}
