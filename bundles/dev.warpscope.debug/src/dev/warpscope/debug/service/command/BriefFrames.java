package dev.warpscope.debug.service.command;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.gdb.mi.MiReply;

/**
 * Spares cuda-gdb the work of reading a frame's arguments at every switch of thread, while many threads are asked.
 * Afterwards the user's own setting is put back, for backtraces in the console. Only for the executor.
 */
final class BriefFrames {
	private final CudaControl control;
	/** The user's setting, once the latest change has been made; empty unless it has been replaced. */
	private CompletableFuture<Optional<String>> replaced = CompletableFuture.completedFuture(Optional.empty());
	private boolean on;

	BriefFrames(CudaControl control) {
		this.control = control;
	}

	void turnOn() {
		if (!on) {
			on = true;
			replaced = replaced.thenCompose(none -> replace()).exceptionally(refusal -> Optional.empty());
		}
	}

	void turnOff() {
		if (on) {
			on = false;
			replaced = replaced.thenApply(own -> {
				own.ifPresent(this::set);
				return Optional.empty();
			});
		}
	}

	private CompletableFuture<Optional<String>> replace() {
		CompletableFuture<MiReply> shown = control.post(MiCommand.of("-gdb-show", "print", "frame-arguments"));
		set("presence");
		return shown.thenApply(reply -> reply.fields().text("value"));
	}

	private void set(String value) {
		control.post(MiCommand.of("-gdb-set", "print", "frame-arguments", value));
	}
}
