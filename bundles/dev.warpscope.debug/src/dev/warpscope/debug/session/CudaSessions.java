package dev.warpscope.debug.session;

import java.util.Optional;

import org.eclipse.core.runtime.Adapters;
import org.eclipse.debug.core.ILaunch;

/** Finds the session behind an element of the Debug view. */
public final class CudaSessions {
	private CudaSessions() {
	}

	/** The session of a launch, process, thread or frame; empty for other kinds of launch. */
	public static Optional<CudaSession> of(Object element) {
		return Optional.ofNullable(Adapters.adapt(element, ILaunch.class))
				.map(launch -> launch.getAdapter(CudaSession.class));
	}
}
