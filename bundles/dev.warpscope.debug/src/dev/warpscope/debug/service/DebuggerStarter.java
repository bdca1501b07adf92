package dev.warpscope.debug.service;

import java.nio.file.Path;
import java.util.Optional;

import org.eclipse.cdt.dsf.concurrent.RequestMonitorWithProgress;
import org.eclipse.cdt.dsf.concurrent.Sequence;
import org.eclipse.core.runtime.CoreException;

/** What the services need of the launch. */
public interface DebuggerStarter {
	/** Starts cuda-gdb; called in a job. */
	Process startDebugger() throws CoreException;

	/** The steps from a fresh debugger to a running program or an open dump. */
	Sequence startSequence(RequestMonitorWithProgress monitor);

	/** The program or dump, where the launch names one. */
	Optional<Path> subject();

	/** Whether the debugger runs on this machine, and so can use its terminals. */
	boolean isLocal();
}
