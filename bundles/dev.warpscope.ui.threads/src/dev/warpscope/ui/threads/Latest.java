package dev.warpscope.ui.threads;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * The answer to the last question asked, so that a view that is drawn again does not read values again. A new question
 * cancels the one before it.
 *
 * @param <T> the type of the answer
 */
public final class Latest<T> {
	private volatile Object question;
	private CompletableFuture<T> answer;

	/** The answer; the reader is told how to see that it is no longer wanted. Questions are compared with equals. */
	public CompletableFuture<T> get(Object asked, Function<BooleanSupplier, CompletableFuture<T>> reader) {
		if (!asked.equals(question) || answer.isCompletedExceptionally()) {
			question = asked;
			answer = reader.apply(() -> question != asked);
		}
		return answer;
	}

	public void clear() {
		question = null;
		answer = null;
	}
}
