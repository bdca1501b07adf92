package dev.warpscope.bench;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Tree;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Reading;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.debug.threads.GpuStates;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.ui.threads.map.GridMapView;
import dev.warpscope.ui.threads.tree.ThreadsView;
import dev.warpscope.ui.threads.watch.WarpWatchView;

/** The ratios of the views, on one open dump. Each round begins with nothing cached by the product. */
record ViewBenchmarks(Ide ide, CudaSession session, Bare bare, Results results) {
	private static final int WARM_UP = 2;
	private static final int ROUNDS = 15;
	/** Single times of the watch vary by half, which is more than its distance from the target. */
	private static final int WATCH_ROUNDS = 31;
	private static final int BLOCK_ROWS = 1;
	private static final int BY_STATE = 1;
	/** A prime, so that the watched blocks lie on different SMs. */
	private static final int BLOCK_STRIDE = 37;

	private record Task(String name, String view, Runnable work) {
	}

	void run() {
		ide.awaitIdle();
		ide.hide(GridMapView.ID);
		tree("first_screen", Ide.BY_GRID);
		tree("group_by_line", Ide.BY_LINE);
		debuggers();
		String expression = watch();
		holds(expression);
		tabs();
	}

	private void tree(String name, int grouping) {
		for (int round = -WARM_UP; round < ROUNDS; round++) {
			double bareTime = Clock.time(bare::listThreads);
			double productTime = regroup(grouping);
			if (Ide.call(() -> ide.find(ThreadsView.ID, Tree.class).getItemCount()) == 0) {
				throw new IllegalStateException("the CUDA Threads view is empty");
			}
			if (round >= 0) {
				results.add(name, productTime, bareTime);
			}
		}
		results.print(name);
	}

	/** Two cuda-gdb processes on one machine can differ in speed, which then shows in the ratios of the tree. */
	private void debuggers() {
		for (int round = 0; round < ROUNDS / 2; round++) {
			results.add("listing", Clock.time(() -> Clock.get(session.debugger().send(Bare.ALL_THREADS))),
					Clock.time(bare::listThreads));
		}
		results.print("listing");
	}

	private double regroup(int grouping) {
		GpuStates.forget(session);
		return ide.time(ThreadsView.ID, () -> ide.choose(ThreadsView.ID, grouping));
	}

	/**
	 * Watches the first local variable of the kernel. Each round takes a block that neither debugger has read.
	 */
	private String watch() {
		GpuState state = new GpuState(bare.debugger(), Optional.empty());
		GpuThreadId first = (GpuThreadId) session.selection().orElseThrow().thread();
		FrameRef stopped = first.frame(Clock.get(state.stack(first)).size() - 1);
		Grid grid = Clock.get(state.grids()).get(0);
		Ranges blocks = Clock.get(state.blocks(grid));
		FunctionScope scope = Clock.get(state.scope(Optional.of(stopped)));
		String expression = Clock.get(bare.debugger().send(stopped, MiCommand.of("-stack-list-locals", 1))).fields()
				.list("locals").stream().flatMap(local -> local.text("name").stream()).findFirst()
				.orElse("threadIdx.x");
		ide.hide(ThreadsView.ID);
		ide.choose(WarpWatchView.ID, BLOCK_ROWS);
		for (int round = -WARM_UP; round < WATCH_ROUNDS; round++) {
			long block = blocks.page((round + WARM_UP + 1L) * BLOCK_STRIDE % blocks.size(), 1).first();
			GpuThreadId thread = grid.threadAt(Clock.get(state.block(grid, block)).resident().first());
			ide.watch(List.of());
			Clock.get(session.select(thread.frame(scope.in(Clock.get(state.stack(thread))).orElseThrow().level())));
			List<MiCommand> commands = bare.watchCommands(grid, block, scope, expression);
			ide.awaitIdle();

			long start = System.nanoTime();
			List<String> values = bare.pipeline(commands);
			double bareTime = Clock.millisSince(start);
			GpuStates.forget(session);
			double productTime = ide.time(WarpWatchView.ID, () -> ide.watch(List.of(expression)));
			check(values);
			if (round >= 0) {
				results.add("watch_256", productTime, bareTime);
			}
		}
		results.print("watch_256");
		results.note("  watching \"%s\" in blocks of %d threads", expression, grid.blockSize());
		return expression;
	}

	/** Both sides must have read the same. */
	private void check(List<String> values) {
		List<String> shown = Ide.call(() -> Arrays.stream(ide.find(WarpWatchView.ID, Table.class).getItems())
				.map(row -> row.getText(2)).toList());
		if (!values.stream().allMatch(text -> shown.contains(new Reading(Reading.Kind.VALUE, text).label())
				|| shown.contains(new Reading(Reading.Kind.DOUBTFUL, text).label()))) {
			throw new IllegalStateException("Warp Watch shows " + shown + " where cuda-gdb has " + values);
		}
	}

	/**
	 * Goes through every grouping and colouring, each from nothing cached. This also fills the caches for the heap
	 * figure. A view is brought to the front beforehand; {@link #tabs} times that.
	 */
	private void holds(String expression) {
		List<Task> tasks = List.of(new Task("by grid", ThreadsView.ID, () -> regroup(Ide.BY_GRID)),
				new Task("by hardware", ThreadsView.ID, () -> regroup(Ide.BY_HARDWARE)),
				new Task("by line", ThreadsView.ID, () -> regroup(Ide.BY_LINE)),
				new Task("map by line", GridMapView.ID, () -> colour(Ide.BY_LINE)),
				new Task("map by state", GridMapView.ID, () -> colour(BY_STATE)),
				new Task("watch", WarpWatchView.ID, () -> {
					ide.watch(List.of());
					ide.watch(List.of(expression));
					ide.awaitUpToDate(WarpWatchView.ID);
				}));
		Map<String, Double> holds = new LinkedHashMap<>();
		// The first pass loads classes, and the second overwrites its figures.
		for (int pass = 0; pass < 2; pass++) {
			for (Task task : tasks) {
				ide.show(task.view);
				ide.awaitUpToDate(task.view);
				ide.awaitIdle();
				GpuStates.forget(session);
				holds.put(task.name, hold(task.work));
			}
		}
		results.note("longest UI-thread hold: %.0f ms (%s)", Collections.max(holds.values()), holds.entrySet().stream()
				.map(hold -> hold.getKey() + " " + Math.round(hold.getValue())).collect(Collectors.joining(", ")));
	}

	/** The workbench's change of views takes most of this, so it is compared with a tab of the platform's own. */
	private void tabs() {
		for (int round = -1; round < ROUNDS / 2; round++) {
			ide.show(WarpWatchView.ID);
			ide.show(ThreadsView.ID);
			ide.awaitIdle();
			double map = hold(() -> ide.show(GridMapView.ID));
			double platform = hold(() -> ide.show(IDebugUIConstants.ID_BREAKPOINT_VIEW));
			if (round >= 0) {
				results.add("map_tab", map, platform);
			}
		}
		results.print("map_tab");
		ide.show(ThreadsView.ID);
	}

	/** The longest that some work, and what it sets off, holds the UI thread. */
	private double hold(Runnable work) {
		UiProbe probe = new UiProbe();
		try {
			work.run();
			ide.awaitIdle();
			return probe.take();
		} finally {
			probe.stop();
		}
	}

	private void colour(int colours) {
		ide.choose(GridMapView.ID, colours);
		ide.awaitUpToDate(GridMapView.ID);
	}
}
