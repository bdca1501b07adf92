package dev.warpscope.debug.service;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

import dev.warpscope.core.process.ProcessTree;

/**
 * The debugger's process as CDT needs it: CDT waits for it while holding its monitor, which the JDK's own
 * {@code waitFor} would never let go of. Destroying it also ends all that it started.
 */
public final class DebuggerProcess extends Process {
	private final Process process;

	public DebuggerProcess(Process process) {
		this.process = process;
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
		return process.getErrorStream();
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
		if (process.isAlive()) {
			ProcessTree.kill(process.toHandle());
		}
	}

	private synchronized void wake() {
		notifyAll();
	}
}
