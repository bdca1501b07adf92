package dev.warpscope.debug.service;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import dev.warpscope.debug.service.command.CudaControl;
import dev.warpscope.debug.service.command.SessionState;
import dev.warpscope.debug.settings.Preferences;
import dev.warpscope.gdb.mi.MiCommand;

/** Interrupts the running program, and knows whether a stop was asked for. Only for the executor. */
final class Interrupter {
	private static final int ASK_AGAIN_SECONDS = 2;

	private final CudaControl control;
	private final SessionState session;
	private CompletableFuture<Void> halt = new CompletableFuture<>();
	private CompletableFuture<Void> stopping = CompletableFuture.completedFuture(null);
	private boolean asked;

	Interrupter(CudaControl control, SessionState session) {
		this.control = control;
		this.session = session;
	}

	/**
	 * Completes at the next stop. An interrupt is a signal, and one too many waits in the program and ends it when the
	 * debugger lets go, so those who ask meanwhile share it.
	 *
	 * @param stepsOnGpu such a step may never heed it: DebuggerQuirk.DEAF_AT_BARRIER
	 */
	CompletableFuture<Void> interrupt(boolean stepsOnGpu) {
		if (stopping.isDone()) {
			CompletableFuture<Void> halted = claimNextStop();
			int seconds = (stepsOnGpu ? Preferences.Limit.STEP : Preferences.Limit.ANSWER).seconds();
			String why = (stepsOnGpu ? Messages.STEP_STUCK : Messages.CANNOT_SUSPEND).text(seconds);
			Future<?> late = control.getExecutor().schedule(() -> session.debuggerFailed(why), seconds,
					TimeUnit.SECONDS);
			stopping = send(halted).thenCompose(sent -> halted).whenComplete((done, failure) -> late.cancel(false));
		}
		return stopping;
	}

	/** The same without a signal, for a program that stands still already. */
	CompletableFuture<Void> claimNextStop() {
		asked = true;
		return halt;
	}

	boolean wasAsked() {
		return asked;
	}

	/** The stop that was asked for has been dealt with. */
	void forget() {
		asked = false;
	}

	/** The program has stopped or ended. Those who wait hear of it after the announcement. */
	void halted(Runnable announcement) {
		CompletableFuture<Void> halted = halt;
		halt = new CompletableFuture<>();
		announcement.run();
		halted.complete(null);
	}

	/** cuda-gdb loses an interrupt that meets one of its own stops, as while the program is setting up the GPU. */
	private CompletableFuture<Void> send(CompletableFuture<Void> halted) {
		return control.post(MiCommand.of("-exec-interrupt")).thenRun(() -> control.getExecutor().schedule(() -> {
			if (!halted.isDone()) {
				send(halted);
			}
		}, ASK_AGAIN_SECONDS, TimeUnit.SECONDS));
	}
}
