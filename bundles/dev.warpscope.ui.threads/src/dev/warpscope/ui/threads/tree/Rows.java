package dev.warpscope.ui.threads.tree;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.UserCode;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.LineGroup;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Site;
import dev.warpscope.core.threads.ThreadStates;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.debug.threads.Hardware;
import dev.warpscope.ui.threads.Icon;

/**
 * The rows that the three groupings have in common.
 *
 * @param state the stop
 * @param selected the thread that is selected in the Debug view
 * @param pinned the pinned threads
 * @param kept for each kernel the threads to show; empty where nothing is filtered
 */
record Rows(GpuState state, Optional<GpuThreadId> selected, List<GpuThreadId> pinned,
		Optional<Map<Grid, Ranges>> kept) {
	/** Those of the threads that are to be shown. */
	Ranges keep(Grid grid, Ranges threads) {
		return kept.filter(sets -> !threads.isEmpty()).map(sets -> sets.getOrDefault(grid, Ranges.NONE)
				.within(threads.first(), threads.last() + 1).intersect(threads)).orElse(threads);
	}

	boolean holdsSelection(Grid grid, Ranges threads) {
		return selected.filter(thread -> grid.holds(threads, thread)).isPresent();
	}

	/** A row that stands for some threads, and is marked if one of them has faulted. */
	Node of(Node row, Grid grid, Ranges threads, ThreadStates states) {
		return row.target(grid, threads).current(holdsSelection(grid, threads)).details(states.describe(threads))
				.icon(Icon.FAULT, !states.faulted().intersect(threads).isEmpty());
	}

	Node device(Hardware.Device device) {
		return new Node(device.id(), Icon.DEVICE, Messages.DEVICE.text(device.id()))
				.details(device.name(), device.architecture(), Messages.BUSY_SMS.text(device.busySms(), device.sms()))
				.open();
	}

	/** Unless the threads have been listed, all that is known is how many the resident blocks can hold. */
	Node kernel(Grid grid, Ranges blocks) {
		Kernel kernel = grid.kernel();
		OptionalLong known = state.residentIfKnown(grid);
		return new Node(kernel.name() + kernel.id(), Icon.KERNEL, Messages.KERNEL.text(UserCode.tidy(kernel.name()),
				GridText.size(kernel.gridDim()), GridText.size(kernel.blockDim())))
				.details((known.isPresent() ? Messages.RESIDENT : Messages.RESIDENT_AT_MOST).text(
						GridText.number(known.orElse(blocks.size() * grid.blockSize())),
						GridText.number(kernel.threadCount())), "Active".equals(kernel.status()) ? "" : kernel.status())
				.current(selected.filter(thread -> thread.kernel() == kernel.id()).isPresent()).open();
	}

	/** A row for each block that holds any of the threads; the caller completes it, given the block's threads. */
	List<Node> blocks(Grid grid, Ranges threads, ThreadStates states, BiFunction<Node, Ranges, Node> complete) {
		Dim3 size = grid.kernel().gridDim();
		return Node.paged(grid.blocksOf(threads), block -> {
			Ranges own = grid.inBlock(threads, block);
			Node row = new Node(block, Icon.BLOCK, Messages.BLOCK.text(GridText.index(size, block)));
			return of(complete.apply(row, own), grid, own, states);
		}, page -> of(new Node(page, Icon.BLOCK, Messages.BLOCKS.text(GridText.indexes(size, page))), grid,
				threads.intersect(grid.threadsOf(page)), states));
	}

	/** Makes rows out of what is known of the block that holds the threads. */
	CompletableFuture<List<Node>> inBlock(Grid grid, Ranges threads,
			BiFunction<List<Site>, ThreadStates, List<Node>> rows) {
		long block = grid.blocksOf(threads).first();
		return state.sites(grid, block).thenCombineAsync(state.states(grid, block), rows);
	}

	/** A row for each of some threads of one block. */
	CompletableFuture<List<Node>> threads(Grid grid, Ranges threads) {
		long start = grid.blocksOf(threads).first() * grid.blockSize();
		Dim3 size = grid.kernel().blockDim();
		return inBlock(grid, threads, (sites, states) -> Node.paged(threads,
				position -> thread(Messages.THREAD.text(GridText.index(size, position - start)), grid, position, sites,
						states),
				page -> of(new Node(page, Icon.WARP, Messages.THREADS.text(GridText.indexes(size, page.shift(-start)))),
						grid, page, states)));
	}

	Node thread(String label, Grid grid, long position, List<Site> sites, ThreadStates states) {
		Ranges only = Ranges.of(position);
		boolean isPinned = pinned.contains(grid.threadAt(position));
		return of(new Node(position, Icon.THREAD, label).icon(Icon.DIVERGENT, states.divergent().contains(position))
				.icon(Icon.PIN, isPinned).details(where(sites, only)), grid, only, states)
				.details(isPinned ? Messages.PINNED.text() : "");
	}

	/** The lines that some threads are at: {@code hang.cu:8 (1), hang.cu:11 (31)}. */
	static String where(List<Site> sites, Ranges threads) {
		List<LineGroup> groups = LineGroup.of(sites.stream().map(site -> site.keep(threads)).toList());
		if (groups.size() == 1) {
			return (groups.get(0).place() + " " + calls(groups.get(0))).strip();
		}
		return groups.stream().map(group -> Messages.PLACE_AND_COUNT.text(group.place(), GridText.number(group.size())))
				.collect(Collectors.joining(", "));
	}

	/** The toolkit functions that a group's threads are inside, and how sure their caller is. */
	static String calls(LineGroup group) {
		return group.sites().stream().flatMap(site -> site.caller().stream().map(caller -> call(site, caller)))
				.distinct().collect(Collectors.joining(", "));
	}

	private static String call(Site site, Site.Caller caller) {
		if (caller.lines().size() > 1) {
			return Messages.SEVERAL_CALLERS.text(caller.function(),
					caller.lines().stream().map(SourceLocation::toString).collect(Collectors.joining(", ")));
		}
		String inside = site.location().map(line -> Messages.INSIDE_AT.text(caller.function(), line))
				.orElseGet(() -> Messages.INSIDE.text(caller.function()));
		return caller.sampled() ? Messages.SAMPLED.text(inside) : inside;
	}
}
