package dev.warpscope.debug.service;

import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.gdb.service.GDBBackend;
import org.eclipse.cdt.dsf.gdb.service.SessionType;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Path;
import org.eclipse.debug.core.ILaunchConfiguration;

import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.service.command.SessionState;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Preferences;

/**
 * cuda-gdb over plain pipes. CDT's terminal console is not used: it needs a local terminal, and what is typed there
 * would bypass us and run in whichever thread a view asked about last.
 */
public final class CudaBackend extends GDBBackend {
	/** A second before CDT would kill the debugger, which the user would hear of as a crash. */
	private static final int LONGEST_START_SECONDS = 29;

	private final DebuggerStarter starter;
	private final SessionState session;

	CudaBackend(DsfSession dsf, ILaunchConfiguration configuration, DebuggerStarter starter, SessionState session) {
		super(dsf, configuration);
		this.starter = starter;
		this.session = session;
	}

	@Override
	protected void doGDBProcessStep(RequestMonitor monitor) {
		int seconds = Math.min(Preferences.Limit.ANSWER.seconds(), LONGEST_START_SECONDS);
		Future<?> late = getExecutor().schedule(() -> session.debuggerFailed(Messages.NO_PROMPT.text(seconds)), seconds,
				TimeUnit.SECONDS);
		Dsf.finish(Dsf.<Void>ask(super::doGDBProcessStep).whenComplete((ready, failure) -> late.cancel(false)),
				monitor);
	}

	@Override
	protected Process launchGDBProcess() throws CoreException {
		return starter.startDebugger();
	}

	@Override
	public IPath getProgramPath() {
		return new Path(starter.subject().map(Object::toString).orElse(""));
	}

	@Override
	public SessionType getSessionType() {
		return switch (session.mode()) {
			case RUN, ATTACH -> SessionType.LOCAL;
			case DUMP -> SessionType.CORE;
			case SERVER -> SessionType.REMOTE;
		};
	}

	@Override
	public boolean getIsAttachSession() {
		return session.mode() == Mode.ATTACH;
	}
}
