package dev.warpscope.debug.session;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.debug.core.ILaunchConfiguration;

/**
 * Takes part in CUDA debug launches, through the extension point {@code dev.warpscope.debug.participants}. Each launch
 * has instances of its own.
 */
public interface LaunchParticipant {
	/**
	 * Called in the launch's job, after the build and before the debugger starts. It may block, and may save changes to
	 * the configuration, which then apply to this launch.
	 *
	 * @return false to cancel the launch
	 */
	default boolean beforeLaunch(ILaunchConfiguration configuration, IProgressMonitor monitor) throws CoreException {
		return true;
	}

	/** Called in the launch's job before the debugger starts, so that a listener added here misses nothing. */
	default void sessionCreated(CudaSession session) {
	}
}
