package dev.warpscope.debug.service;

import org.eclipse.cdt.dsf.gdb.service.GDBBackend;
import org.eclipse.cdt.dsf.gdb.service.SessionType;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Path;
import org.eclipse.debug.core.ILaunchConfiguration;

import dev.warpscope.debug.settings.Mode;

/**
 * cuda-gdb over plain pipes. CDT's terminal console is not used: it needs a local terminal, and what is typed there
 * would bypass us and run in whichever thread a view asked about last.
 */
public final class CudaBackend extends GDBBackend {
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
