package dev.warpscope.debug.service.command;

import java.util.concurrent.CompletableFuture;

import dev.warpscope.core.model.FrameRef;

/** What the session asks of the services, on the DSF executor. */
public interface SessionActions {
	CompletableFuture<Void> select(FrameRef frame);

	/** The pinned threads have changed. */
	void showThreads();

	/** Asks the program to stop, without waiting for it. */
	CompletableFuture<?> interrupt();
}
