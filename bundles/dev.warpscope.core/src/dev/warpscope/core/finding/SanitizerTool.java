package dev.warpscope.core.finding;

import java.util.Locale;

/** The checkers of Compute Sanitizer. */
public enum SanitizerTool {
	MEMCHECK, RACECHECK, INITCHECK, SYNCCHECK;

	/** The name that follows {@code --tool}. */
	public String option() {
		return name().toLowerCase(Locale.ROOT);
	}
}
