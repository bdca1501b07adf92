package dev.warpscope.debug.collect;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import dev.warpscope.core.diagnosis.evidence.ApiError;
import dev.warpscope.core.diagnosis.evidence.UnwindTrouble;

/**
 * What the debugger said between a resume and the next stop.
 *
 * @param apiError its line about a failed CUDA call
 * @param reasons the driver's words before that line
 * @param unwindWarning its last complaint about a stack
 * @param interrupted whether a step had to be interrupted
 */
public record Heard(Optional<String> apiError, List<String> reasons, Optional<String> unwindWarning,
		boolean interrupted) {
	/** Silence. */
	public static final Heard NOTHING = new Heard(Optional.empty(), List.of(), Optional.empty(), false);

	private static final int KEPT_REASONS = 4;

	/** This, and one more line. */
	public Heard and(String line) {
		Optional<String> reason = ApiError.reason(line);
		if (reason.isPresent()) {
			// The driver ends its words about a call with what it returns, so all before belongs to an earlier call.
			boolean fresh = reasons.stream().anyMatch(earlier -> earlier.startsWith("Returning "));
			return new Heard(apiError, Stream.concat(reasons.stream().limit(fresh ? 0 : KEPT_REASONS), reason.stream())
					.toList(), unwindWarning, interrupted);
		}
		return new Heard(line.contains("API error detected") ? Optional.of(line) : apiError, reasons,
				UnwindTrouble.warningIn(line).or(() -> unwindWarning), interrupted);
	}

	/** This, and a step that had to be interrupted. */
	public Heard andInterruption(String lastWarning) {
		return new Heard(apiError, reasons, Optional.of(lastWarning).filter(text -> !text.isBlank())
				.or(() -> unwindWarning), true);
	}
}
