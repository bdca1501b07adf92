package dev.warpscope.core.model;

import java.util.Optional;

/** A stack frame. The function is {@link #UNKNOWN} where there is no symbol. */
public record Frame(int level, long address, String function, Optional<SourceLocation> location,
		Optional<String> library) {
	/** The debugger's name for a function without a symbol. */
	public static final String UNKNOWN = "??";
}
