package dev.warpscope.debug.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import dev.warpscope.core.process.ProcessTree;

/**
 * The debugger's process as CDT needs it: CDT waits for it while holding its monitor, which the JDK's own
 * {@code waitFor} would never let go of. Destroying it also ends all that it started.
 */
public final class DebuggerProcess extends Process {
	private final Process process;
	private final InputStream errors;
	private final Duration grace;

	/**
	 * Wraps a process.
	 *
	 * @param errors what CDT is to read as the debugger's standard error
	 * @param grace the time that a destroyed debugger has to quit by itself, as it does when its input ends
	 */
	public DebuggerProcess(Process process, InputStream errors, Duration grace) {
		this.process = process;
		this.errors = errors;
		this.grace = grace;
		process.onExit().thenRun(this::wake);
	}

	@Override
	public OutputStream getOutputStream() {
		return process.getOutputStream();
	}

	@Override
	public InputStream getInputStream() {
		return process.getInputStream();
	}

	@Override
	public InputStream getErrorStream() {
		return errors;
	}

	@Override
	public synchronized int waitFor() throws InterruptedException {
		while (process.isAlive()) {
			wait();
		}
		return process.exitValue();
	}

	@Override
	public int exitValue() {
		return process.exitValue();
	}

	@Override
	public CompletableFuture<Process> onExit() {
		return process.onExit();
	}

	@Override
	public ProcessHandle toHandle() {
		return process.toHandle();
	}

	@Override
	public void destroy() {
		if (grace.isZero()) {
			kill();
		} else if (process.isAlive()) {
			// Closing waits for a write that is under way, and a hung debugger takes none.
			new Thread(this::endInput, "Warpscope debugger input").start();
			process.onExit().completeOnTimeout(process, grace.toMillis(), TimeUnit.MILLISECONDS).thenRun(this::kill);
		}
	}

	private void endInput() {
		try {
			process.getOutputStream().close();
		} catch (IOException e) {
			// The debugger has gone already.
		}
	}

	private void kill() {
		if (process.isAlive()) {
			ProcessTree.kill(process.toHandle());
		}
	}

	private synchronized void wake() {
		notifyAll();
	}
}
