package dev.warpscope.debug.threads;

import java.util.List;

import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Site;

/**
 * One block at one stop. A block that is not resident has no warps.
 *
 * @param grid its kernel
 * @param warps its warps
 * @param sites its threads, by instruction
 */
public record BlockState(Grid grid, List<Hardware.Warp> warps, List<Site> sites) {
	/** The threads that have not exited. */
	public Ranges resident() {
		return Ranges.unionOf(sites.stream().map(Site::threads).toList());
	}

	public Ranges divergent() {
		return divergent(grid, warps);
	}

	static Ranges resident(Grid grid, List<Hardware.Warp> warps) {
		return Ranges.unionOf(warps.stream().map(warp -> warp.resident(grid)).toList());
	}

	static Ranges divergent(Grid grid, List<Hardware.Warp> warps) {
		return Ranges.unionOf(warps.stream().map(warp -> Ranges.ofBits(warp.divergent(), warp.start(grid))).toList());
	}
}
