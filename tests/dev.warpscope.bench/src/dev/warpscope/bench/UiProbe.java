package dev.warpscope.bench;

/** Keeps knocking at the UI thread, and remembers the longest wait for an answer. */
final class UiProbe {
	private final Thread thread = new Thread(this::knock, "Warpscope UI probe");
	private volatile boolean running = true;
	private volatile double longest;

	UiProbe() {
		thread.setDaemon(true);
		thread.start();
	}

	/** The longest wait since the last call, in milliseconds. */
	double take() {
		double result = longest;
		longest = 0;
		return result;
	}

	void stop() {
		running = false;
	}

	private void knock() {
		while (running) {
			double wait = Clock.time(() -> Ide.call(() -> null));
			longest = Math.max(longest, wait);
			Clock.pause();
		}
	}
}
