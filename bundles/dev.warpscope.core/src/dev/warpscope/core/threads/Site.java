package dev.warpscope.core.threads;

import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.SourceLocation;

/**
 * Resident threads that are at one place in the code.
 *
 * @param location the line of their instruction
 * @param caller where the user's code made the call, if that line is not the user's own
 * @param threads their positions in the grid
 */
public record Site(Optional<SourceLocation> location, Optional<Caller> caller, Ranges threads) {
	/**
	 * The user's call that threads are inside.
	 *
	 * @param function the function that was called
	 * @param lines where it was called from; more than one where sampled threads disagree
	 * @param sampled whether only some warps were asked
	 */
	public record Caller(String function, List<SourceLocation> lines, boolean sampled) {
	}

	/** The line that the threads count under: the user's own, wherever that is known. */
	public Optional<SourceLocation> line() {
		return caller.map(Caller::lines).filter(lines -> lines.size() == 1).map(lines -> lines.get(0))
				.or(() -> location);
	}

	/** The same place, with only those of its threads that are in the set. */
	public Site keep(Ranges kept) {
		return new Site(location, caller, threads.intersect(kept));
	}
}
