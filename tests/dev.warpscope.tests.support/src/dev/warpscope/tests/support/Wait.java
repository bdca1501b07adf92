package dev.warpscope.tests.support;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** Waits for what should happen. The limit only ends a hung test: it is never a measure of speed. */
public final class Wait {
	private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("warpscope.wait", 90));
	private static final Duration POLL = Duration.ofMillis(20);

	private Wait() {
	}

	/** The future's result. An unchecked failure is thrown as it is. */
	public static <T> T get(Future<T> future) {
		try {
			return future.get(LIMIT.toSeconds(), TimeUnit.SECONDS);
		} catch (ExecutionException e) {
			if (e.getCause() instanceof RuntimeException unchecked) {
				throw unchecked;
			}
			throw new AssertionError(e.getCause());
		} catch (InterruptedException | TimeoutException e) {
			throw new AssertionError("no result in time", e);
		}
	}

	public static void until(String what, Callable<Boolean> condition) {
		present(what, () -> Optional.of(condition.call()).filter(Boolean::booleanValue));
	}

	/** The first value that the probe finds. */
	public static <T> T present(String what, Callable<Optional<T>> probe) {
		long deadline = System.nanoTime() + LIMIT.toNanos();
		do {
			Optional<T> found = call(probe);
			if (found.isPresent()) {
				return found.get();
			}
			LockSupport.parkNanos(POLL.toNanos());
		} while (System.nanoTime() - deadline < 0);
		throw new AssertionError("waited in vain for: " + what);
	}

	static <T> T call(Callable<T> task) {
		try {
			return task.call();
		} catch (RuntimeException e) {
			throw e;
		} catch (Exception e) {
			throw new AssertionError(e);
		}
	}
}
