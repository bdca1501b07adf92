package dev.warpscope.debug.service;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import org.eclipse.cdt.dsf.gdb.service.GDBBackend;
import org.eclipse.cdt.dsf.gdb.service.SessionType;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Path;
import org.eclipse.debug.core.ILaunchConfiguration;

import dev.warpscope.core.process.Machine;
import dev.warpscope.debug.settings.Mode;

/**
 * cuda-gdb over plain pipes. CDT's terminal console is not used: it needs a local terminal, and what is typed there
 * would bypass us and run in whichever thread a view asked about last.
 */
public final class CudaBackend extends GDBBackend {
	private static final Duration SIGNAL_LIMIT = Duration.ofSeconds(10);

	private final DebuggerStarter starter;
	private final Mode mode;

	CudaBackend(DsfSession dsf, ILaunchConfiguration configuration, DebuggerStarter starter, Mode mode) {
		super(dsf, configuration);
		this.starter = starter;
		this.mode = mode;
	}

	@Override
	protected Process launchGDBProcess() throws CoreException {
		return starter.startDebugger();
	}

	/** Ctrl+C, for a debugger that is busy with a step on the GPU and reads no commands. */
	@Override
	public void interrupt() {
		if (starter.isLocal() && getProcess().isAlive()) {
			List<String> command = List.of("sh", "-c", "kill -INT " + getProcess().toHandle().pid());
			CompletableFuture.runAsync(() -> Machine.LOCAL.run(command, SIGNAL_LIMIT));
		}
	}

	@Override
	public IPath getProgramPath() {
		return new Path(starter.subject().map(Object::toString).orElse(""));
	}

	@Override
	public SessionType getSessionType() {
		return switch (mode) {
			case RUN, ATTACH -> SessionType.LOCAL;
			case DUMP -> SessionType.CORE;
			case SERVER -> SessionType.REMOTE;
		};
	}

	@Override
	public boolean getIsAttachSession() {
		return mode == Mode.ATTACH;
	}
}
