package dev.warpscope.debug.session;

import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.SourceLocation;

/**
 * How the program ended.
 *
 * @param exitCode its exit code, or -1 after a signal
 * @param signal the signal that ended it
 * @param stoppedOnGpu whether it ever stopped in a kernel
 * @param breakpointsNeverHit the enabled line breakpoints without a condition that were never hit, where they were set
 */
public record ProgramExit(int exitCode, Optional<String> signal, boolean stoppedOnGpu,
		List<SourceLocation> breakpointsNeverHit) {
}
