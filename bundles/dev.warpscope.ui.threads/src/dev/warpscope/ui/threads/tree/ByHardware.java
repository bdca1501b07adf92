package dev.warpscope.ui.threads.tree;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuFocus;
import dev.warpscope.core.model.HardwareSlot;
import dev.warpscope.core.model.UserCode;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.ThreadStates;
import dev.warpscope.debug.threads.Futures;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.debug.threads.Hardware;
import dev.warpscope.ui.threads.Icon;

/** Threads by device, SM, warp and lane. */
record ByHardware(Rows rows, List<Grid> grids) {
	private static final Dim3 LANES = new Dim3(Grid.WARP_SIZE, 1, 1);

	/** A warp, with those of its threads that are to be shown. */
	private record Shown(Hardware.Warp warp, Grid grid, Ranges threads) {
	}

	/** The stop tells on which SM a fault is, without asking any. */
	CompletableFuture<List<Node>> roots(Optional<GpuFocus> stopped) {
		GpuState state = rows.state();
		CompletableFuture<Optional<HardwareSlot>> selected = rows.selected()
				.map(thread -> state.locate(thread).thenApply(focus -> Optional.of(focus.slot())))
				.orElseGet(() -> CompletableFuture.completedFuture(Optional.empty()));
		CompletableFuture<Optional<HardwareSlot>> faulted = Futures
				.all(grids.stream().map(state::faultsAtStop).toList())
				.thenApply(faults -> faults.stream().allMatch(Map::isEmpty) ? Optional.empty()
						: stopped.map(GpuFocus::slot));
		return selected.thenCompose(current -> faulted.thenCompose(fault -> state.devices()
				.thenCompose(devices -> Futures.flatMap(devices, device -> device(device, current, fault)))));
	}

	private CompletableFuture<List<Node>> device(Hardware.Device device, Optional<HardwareSlot> current,
			Optional<HardwareSlot> fault) {
		return rows.state().sms(device.id()).thenCompose(sms -> Futures.flatMap(sms, sm -> {
			Predicate<HardwareSlot> here = slot -> slot.device() == device.id() && slot.sm() == sm.id();
			List<Node> row = List.of(new Node(sm.id(), Icon.BLOCK, Messages.SM.text(sm.id()))
					.icon(Icon.FAULT, fault.filter(here).isPresent()).current(current.filter(here).isPresent())
					.details((sm.warps() == 1 ? Messages.ONE_WARP : Messages.WARP_COUNT).text(sm.warps()))
					.children(() -> warps(device.id(), sm.id())));
			return rows.kept().isEmpty() ? CompletableFuture.completedFuture(row)
					: shown(device.id(), sm.id()).thenApply(warps -> warps.isEmpty() ? List.<Node>of() : row);
		})).thenApply(sms -> {
			Node row = rows.device(device).current(sms.stream().anyMatch(Node::isCurrent));
			if (sms.isEmpty()) {
				return rows.kept().isPresent() ? List.of() : List.of(row);
			}
			return List.of(row.children(() -> CompletableFuture.completedFuture(sms)));
		});
	}

	private CompletableFuture<List<Shown>> shown(int device, int sm) {
		return rows.state().warps(device, sm).thenApplyAsync(warps -> warps.stream().flatMap(warp -> grids.stream()
				.filter(grid -> grid.kernel().id() == warp.member().kernel())
				.map(grid -> new Shown(warp, grid, rows.keep(grid, warp.resident(grid)))))
				.filter(shown -> !shown.threads().isEmpty()).toList());
	}

	private CompletableFuture<List<Node>> warps(int device, int sm) {
		return shown(device, sm).thenCompose(warps -> Futures.flatMap(warps, shown -> rows.state()
				.states(shown.grid(), shown.grid().blockOf(shown.warp().member()))
				.thenApply(states -> List.of(warp(shown, states).children(() -> lanes(device, sm, shown))))));
	}

	private Node warp(Shown shown, ThreadStates states) {
		Hardware.Warp warp = shown.warp();
		Grid grid = shown.grid();
		Node row = new Node(warp.id(), Icon.WARP, Messages.WARP.text(warp.id())).details(
				grids.size() > 1 ? UserCode.tidy(grid.kernel().name()) : "",
				GridText.patch(grid, grid.patches(shown.threads()).get(0)), lanes(Messages.ACTIVE_LANES, warp.active()),
				lanes(Messages.DIVERGENT_LANES, warp.divergent()));
		return rows.of(row, grid, shown.threads(), new ThreadStates(states.resident(), Ranges.NONE, states.faults()));
	}

	private static String lanes(Messages text, long mask) {
		return mask == 0 ? "" : text.text(GridText.indexes(LANES, Ranges.ofBits(mask, 0)));
	}

	private CompletableFuture<List<Node>> lanes(int device, int sm, Shown shown) {
		Grid grid = shown.grid();
		long start = shown.warp().start(grid);
		HardwareSlot first = new HardwareSlot(device, sm, shown.warp().id(), (int) (shown.threads().first() - start));
		return rows.state().barriers(first).thenCompose(barriers -> rows.inBlock(grid, shown.threads(),
				(sites, states) -> shown.threads().positions().mapToObj(position -> rows.thread(
						Messages.LANE.text(position - start,
								GridText.index(grid.kernel().blockDim(), position % grid.blockSize())),
						grid, position, sites, states).details(barrier(barriers, position - start))).toList()));
	}

	private static String barrier(List<Hardware.Barrier> barriers, long lane) {
		return barriers.stream().filter(row -> row.lanes().contains(lane)).findFirst().map(row -> row.barriers()
				.map(numbers -> Messages.BARRIERS.text(row.state(), numbers)).orElse(row.state())).orElse("");
	}
}
