package dev.warpscope.ui.diagnostics.launch;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;

import dev.warpscope.debug.session.LaunchParticipant;
import dev.warpscope.debug.settings.Settings;

/** Remembers what was debugged last. Being loaded for a launch, it also starts this bundle in time for findings. */
public final class LastLaunch implements LaunchParticipant {
	private static final AtomicReference<ILaunchConfiguration> LAST = new AtomicReference<>();

	/** The CUDA configuration that was launched last, in an earlier run of the IDE if need be. */
	public static Optional<ILaunchConfiguration> configuration() throws CoreException {
		Optional<ILaunchConfiguration> own = Optional.ofNullable(LAST.get()).flatMap(Configurations::stored);
		if (own.isPresent()) {
			return own;
		}
		ILaunchConfiguration any = DebugUITools.getLastLaunch(IDebugUIConstants.ID_DEBUG_LAUNCH_GROUP);
		return any != null && any.exists() && Settings.LAUNCH_TYPE.equals(any.getType().getIdentifier())
				? Optional.of(any) : Optional.empty();
	}

	@Override
	public boolean beforeLaunch(ILaunchConfiguration configuration, IProgressMonitor monitor) {
		LAST.set(configuration);
		return true;
	}
}
