package dev.warpscope.analysis.sass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

import dev.warpscope.core.model.Architecture;
import dev.warpscope.core.model.ComputeCapability;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.target.Device;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.Lane;
import dev.warpscope.core.target.Launch;
import dev.warpscope.core.target.MemorySpace;
import dev.warpscope.core.target.Warp;

/** A warp of a stopped GPU, with all that its threads could see: its launch, its code and the memory. */
public final class StoppedWarp {
	private static final int WARP_SIZE = 32;
	private static final int PAGE = 512;
	/** A live debugger takes about a millisecond for each read. */
	private static final int LIVE_PAGE_LIMIT = 1_000;
	private static final int PAGE_LIMIT = 40_000;
	private static final Detail.Special SHARED_WINDOW = new Detail.Special("SR_SWINHI");

	private final GpuTarget target;
	private final Program program;
	private final Kernel kernel;
	private final Warp warp;
	private final Architecture architecture;
	private final List<WarpThread> threads = new ArrayList<>();
	private final Map<Long, Optional<byte[]>> pages = new HashMap<>();

	public StoppedWarp(GpuTarget target, Program program, Kernel kernel, Warp warp) {
		this.target = target;
		this.program = program;
		this.kernel = kernel;
		this.warp = warp;
		architecture = Architecture.of(target.devices().stream().filter(device -> device.id() == kernel.device())
				.map(Device::capability).findFirst().orElse(new ComputeCapability(0)));
		Dim3 size = kernel.blockDim();
		long first = size.positionOf(warp.lanes().get(0).thread().thread()) & -WARP_SIZE;
		Map<Dim3, Lane> lanes = new HashMap<>();
		warp.lanes().forEach(lane -> lanes.put(lane.thread().thread(), lane));
		for (int number = 0; number < WARP_SIZE && first + number < size.volume(); number++) {
			Dim3 index = size.indexAt(first + number);
			threads.add(new WarpThread(new GpuThreadId(kernel.id(), block(), index), number,
					Optional.ofNullable(lanes.get(index))));
		}
	}

	public GpuTarget target() {
		return target;
	}

	public Program program() {
		return program;
	}

	public Kernel kernel() {
		return kernel;
	}

	public Launch launch() {
		return target.launch(kernel);
	}

	public Warp warp() {
		return warp;
	}

	public Architecture architecture() {
		return architecture;
	}

	/** All its threads, also those that have exited. */
	public List<WarpThread> threads() {
		return threads;
	}

	public Dim3 block() {
		return warp.lanes().get(0).thread().block();
	}

	/** The blocks in its cluster; one for a launch without clusters. */
	public Dim3 cluster() {
		return launch().clusterDim().filter(size -> size.volume() > 0).orElse(new Dim3(1, 1, 1));
	}

	/** The place of its block in the cluster. */
	public long clusterRank() {
		Dim3 size = cluster();
		return size.positionOf(new Dim3(block().x() % size.x(), block().y() % size.y(), block().z() % size.z()));
	}

	/** Two words of a constant bank. */
	public OptionalLong wideConstant(int bank, long offset) {
		OptionalLong low = warp.constant(bank, offset);
		OptionalLong high = warp.constant(bank, offset + Integer.BYTES);
		return low.isEmpty() || high.isEmpty() ? OptionalLong.empty()
				: OptionalLong.of(high.getAsLong() << Integer.SIZE | low.getAsLong());
	}

	/** The generic address at which shared or local memory appears. */
	public OptionalLong window(MemorySpace space) {
		Architecture.Bank bank = architecture.bank();
		OptionalInt offset = space == MemorySpace.SHARED ? bank.sharedWindow() : OptionalInt.of(bank.localWindow());
		OptionalLong start = offset.isEmpty() ? OptionalLong.empty() : wideConstant(0, offset.getAsInt());
		return start.orElse(0) == 0 ? OptionalLong.empty() : start;
	}

	/** The memory that an address leads to. Offsets into shared memory count from that of the warp's own block. */
	public Cell resolve(MemorySpace space, long address) {
		if (space == MemorySpace.SHARED) {
			return new Cell(space, (int) (address - clusterRank() * Architecture.WINDOW));
		}
		if (space != MemorySpace.GENERIC) {
			return new Cell(space, space == MemorySpace.LOCAL ? (int) address : address);
		}
		for (MemorySpace inner : List.of(MemorySpace.LOCAL, MemorySpace.SHARED)) {
			OptionalLong start = window(inner);
			long size = Architecture.WINDOW * (inner == MemorySpace.SHARED ? cluster().volume() : 1);
			if (start.isPresent() && Long.compareUnsigned(address - start.getAsLong(), size) < 0) {
				return resolve(inner, address - start.getAsLong());
			}
		}
		return new Cell(MemorySpace.GLOBAL, address);
	}

	/** The memory that an address aims at, which for a bad one need not be where it leads. */
	public MemorySpace spaceOf(Address address) {
		if (address.space() != MemorySpace.GENERIC) {
			return address.space();
		}
		Architecture.Bank bank = architecture.bank();
		for (Value word : address.high().addends()) {
			long lower = word.isInBank(0) ? word.input(0).bits().orElse(0) - Integer.BYTES : -1;
			if (word.detail().equals(SHARED_WINDOW) || lower == bank.sharedWindow().orElse(0) && lower > 0) {
				return MemorySpace.SHARED;
			} else if (lower == bank.localWindow()) {
				return MemorySpace.LOCAL;
			}
		}
		OptionalLong bits = address.bits();
		if (bits.isEmpty()) {
			return MemorySpace.GENERIC;
		}
		// A pointer from the host is global, even if a wild index carries it into a window.
		boolean fromHost = address.high().addends().stream().anyMatch(word -> word.isInBank(0));
		return fromHost ? MemorySpace.GLOBAL : resolve(MemorySpace.GENERIC, bits.getAsLong()).space();
	}

	/** The place that an address aims at, if that is known. */
	public Optional<Cell> cellOf(Address address) {
		MemorySpace space = spaceOf(address);
		OptionalLong bits = address.bits();
		if (space == MemorySpace.SHARED || space == MemorySpace.LOCAL) {
			long start = address.space() == MemorySpace.GENERIC ? window(space).orElse(0) : 0;
			bits = address.low().bits().stream().map(low -> low - start).findFirst();
		}
		return bits.isEmpty() ? Optional.empty() : Optional.of(resolve(space, bits.getAsLong()));
	}

	/** The fixed part of an offset into shared or local memory, which lies in the array that it is meant for. */
	public long anchorOf(Address address) {
		return (int) address.low().addends().stream().filter(word -> word.operation() == Operation.CONSTANT
				|| word.isInBank(0) && word.input(0).is(architecture.bank().stackPointer()))
				.mapToLong(word -> word.bits().orElse(0)).sum();
	}

	/** The unsigned number in up to 8 bytes, as memory holds it now. */
	public OptionalLong read(WarpThread thread, Cell cell, int size) {
		int start = 0;
		Optional<byte[]> bytes;
		if (cell.space() == MemorySpace.SHARED) {
			bytes = warp.shared(cell.address(), size);
		} else if (cell.space() == MemorySpace.LOCAL) {
			bytes = thread.lane().flatMap(lane -> lane.local(cell.address(), size));
		} else {
			start = (int) (cell.address() & PAGE - 1);
			bytes = page(cell.address() - start);
		}
		if (bytes.isEmpty() || start + size > bytes.get().length) {
			return OptionalLong.empty();
		}
		long number = 0;
		for (int i = size - 1; i >= 0; i--) {
			number = number << Byte.SIZE | Byte.toUnsignedLong(bytes.get()[start + i]);
		}
		return OptionalLong.of(number);
	}

	private Optional<byte[]> page(long start) {
		if (!pages.containsKey(start) && pages.size() < (target.isLive() ? LIVE_PAGE_LIMIT : PAGE_LIMIT)) {
			pages.put(start, target.memory().read(start, PAGE));
		}
		return pages.getOrDefault(start, Optional.empty());
	}

	/** The special registers whose values follow from the launch. */
	OptionalLong special(WarpThread thread, String name) {
		Dim3 index = thread.id().thread();
		Dim3 block = thread.id().block();
		long own = 1L << thread.number();
		if (SHARED_WINDOW.name().equals(name)) {
			return window(MemorySpace.SHARED).stream().map(start -> start >>> Integer.SIZE).findFirst();
		}
		Map<String, Number> known = Map.of("SR_TID.X", index.x(), "SR_TID.Y", index.y(), "SR_TID.Z", index.z(),
				"SR_CTAID.X", block.x(), "SR_CTAID.Y", block.y(), "SR_CTAID.Z", block.z(), "SR_LANEID",
				thread.number(), "SR_CgaCtaId", clusterRank(), "SR_EQMASK", own, "SR_LTMASK", own - 1);
		return known.containsKey(name) ? OptionalLong.of(known.get(name).longValue()) : OptionalLong.empty();
	}
}
