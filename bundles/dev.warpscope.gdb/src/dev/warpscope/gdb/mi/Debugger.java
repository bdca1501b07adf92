package dev.warpscope.gdb.mi;

import java.util.List;
import java.util.concurrent.CompletableFuture;

import dev.warpscope.core.model.FrameRef;

/**
 * A running cuda-gdb. Any thread may send; commands run in the order sent, and sending many before waiting pipelines
 * them. Futures fail with a {@link DebuggerException}. They complete on a thread that must never be blocked.
 */
public interface Debugger {
	/** Sends a command whose answer does not depend on the focus. */
	CompletableFuture<MiReply> send(MiCommand command);

	/** Sends commands for one frame. Nothing comes between the switch to that frame and the last of them. */
	List<CompletableFuture<MiReply>> send(FrameRef frame, List<MiCommand> commands);

	/** Sends one command for a frame. It fails, rather than answer for another thread, if the frame is not there. */
	default CompletableFuture<MiReply> send(FrameRef frame, MiCommand command) {
		return send(frame, List.of(command)).get(0);
	}

	/** Completes once the stack and the variables of this stop have had their turn to be shown. */
	default CompletableFuture<Void> afterHeadStart() {
		return CompletableFuture.completedFuture(null);
	}
}
