package dev.warpscope.ui.threads.tree;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Site;
import dev.warpscope.core.threads.ThreadStates;
import dev.warpscope.debug.threads.Futures;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.ui.threads.Icon;

/** Threads by device, kernel, block and warp. A large kernel's threads are not listed until a block is opened. */
record ByGrid(Rows rows) {
	/** A kernel with no more resident blocks than this is listed at once, so that each block says where it is. */
	private static final int FEW_BLOCKS = 32;

	CompletableFuture<List<Node>> roots(List<Grid> grids) {
		return rows.state().devices().thenCompose(devices -> Futures.flatMap(devices, device -> Futures
				.flatMap(grids.stream().filter(grid -> grid.kernel().device() == device.id()).toList(), this::kernel)
				.thenApply(kernels -> kernels.isEmpty() ? List.<Node>of()
						: List.of(rows.device(device).current(kernels.stream().anyMatch(Node::isCurrent))
								.children(() -> CompletableFuture.completedFuture(kernels))))));
	}

	private CompletableFuture<List<Node>> kernel(Grid grid) {
		GpuState state = rows.state();
		// The tree opens down to this block; the debugger can work on it while the levels above are drawn.
		rows.selected().filter(thread -> thread.kernel() == grid.kernel().id())
				.ifPresent(thread -> state.sites(grid, grid.blockOf(thread)));
		return state.blocks(grid).thenCompose(blocks -> {
			Ranges threads = rows.keep(grid, grid.threadsOf(blocks));
			if (threads.isEmpty()) {
				return CompletableFuture.completedFuture(rows.kept().isPresent() ? List.of()
						: List.of(rows.kernel(grid, blocks)));
			} else if (blocks.size() <= FEW_BLOCKS) {
				return state.sites(grid).thenCombine(state.faultStates(grid), (sites, states) -> kernel(grid, blocks,
						threads.intersect(states.resident()), sites, states));
			}
			return state.faultsAtStop(grid).thenApply(
					faults -> kernel(grid, blocks, threads, List.of(), new ThreadStates(threads, Ranges.NONE, faults)));
		});
	}

	private List<Node> kernel(Grid grid, Ranges blocks, Ranges threads, List<Site> sites, ThreadStates states) {
		Supplier<List<Node>> children = () -> rows.blocks(grid, threads, states,
				(block, own) -> block.details(Rows.where(sites, own)).children(() -> warps(grid, own)));
		return List.of(rows.kernel(grid, blocks).children(() -> CompletableFuture.supplyAsync(children)));
	}

	private CompletableFuture<List<Node>> warps(Grid grid, Ranges threads) {
		return rows.inBlock(grid, threads, (sites, states) -> grid.byWarp(threads.intersect(states.resident()))
				.map(lanes -> {
					long warp = lanes.first() % grid.blockSize() / Grid.WARP_SIZE;
					Node row = new Node(warp, Icon.WARP, Messages.WARP.text(warp)).details(Rows.where(sites, lanes));
					return rows.of(row, grid, lanes, states).children(() -> rows.threads(grid, lanes));
				}).toList());
	}
}
