package dev.warpscope.bench;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;

/**
 * Times a piece of work on the UI thread itself. It looks after every event and task of that thread, where polling from
 * outside would add its interval, and whatever else is in the thread's queue.
 */
final class UiClock implements Listener {
	private final CompletableFuture<Double> millis = new CompletableFuture<>();
	private final BooleanSupplier done;
	private final long start = System.nanoTime();
	private boolean looking;

	private UiClock(BooleanSupplier done) {
		this.done = done;
	}

	/** The milliseconds from the start of an action until a condition holds. Both run on the UI thread. */
	static double time(Runnable action, BooleanSupplier done) {
		return Clock.get(Ide.call(() -> {
			UiClock clock = new UiClock(done);
			action.run();
			Display.getCurrent().addListener(SWT.PostEvent, clock);
			return clock.millis;
		}));
	}

	/** Looking at a virtual tree is itself a cause of events. */
	@Override
	public void handleEvent(Event event) {
		if (!looking) {
			looking = true;
			if (done.getAsBoolean()) {
				millis.complete(Clock.millisSince(start));
				Display.getCurrent().removeListener(SWT.PostEvent, this);
			}
			looking = false;
		}
	}
}
