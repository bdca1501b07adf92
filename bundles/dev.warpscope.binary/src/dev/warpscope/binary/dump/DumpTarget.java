package dev.warpscope.binary.dump;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

import dev.warpscope.binary.cubin.DeviceFunction;
import dev.warpscope.binary.elf.Bytes;
import dev.warpscope.binary.elf.SectionTable;
import dev.warpscope.binary.symbol.CppName;
import dev.warpscope.core.InputException;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.GpuException;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HardwareSlot;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.ThreadRun;
import dev.warpscope.core.target.Device;
import dev.warpscope.core.target.FailedAssertion;
import dev.warpscope.core.target.GlobalMemory;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.Lane;
import dev.warpscope.core.target.Launch;
import dev.warpscope.core.target.Region;
import dev.warpscope.core.target.SourceVariables;
import dev.warpscope.core.target.Warp;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Site;

/**
 * A GPU core dump, read without a debugger. Opening reads and checks the tables of devices, grids, warps and lanes; all
 * else is read from the file on demand. Several threads may use it at once.
 * <p>
 * Damage that shows only later, and a read after {@link #close}, is a {@link DamagedDumpException}. Disassembling ends
 * in a {@link CancellationException} once it is cancelled. No method throws anything else.
 */
public final class DumpTarget implements GpuTarget, AutoCloseable {
	private final RandomAccessFile file;
	private final DumpSections sections;
	private final DeviceTables tables;
	private final DumpCode code;
	private final DumpMemory memory;
	private final AssertionRecords assertions;
	private final List<Kernel> kernels = new ArrayList<>();
	private final List<ConstantBanks> banks = new ArrayList<>();
	private final Map<Kernel, Launch> launches = new ConcurrentHashMap<>();
	private final EarlyListing earlyListing;

	private DumpTarget(RandomAccessFile file, DumpSections sections, DeviceTables tables, EarlyListing earlyListing,
			BooleanSupplier cancelled) {
		this.file = file;
		this.sections = sections;
		this.tables = tables;
		this.earlyListing = earlyListing;
		code = earlyListing.code();
		tables.readWarps(cancelled);
		earlyListing.readLines();
		for (DumpGrid grid : tables.grids()) {
			kernels.add(grid.kernel(nameOf(grid).name()));
			banks.add(new ConstantBanks(grid, sections));
		}
		memory = new DumpMemory(sections,
				address -> banks.stream().anyMatch(bank -> bank.contains(address)) || code.contains(address));
		assertions = new AssertionRecords(memory);
	}

	/**
	 * Opens a dump that is not compressed. The file must stay until this is closed.
	 *
	 * @param nvdisasm the disassembler; without it there is all but the instructions
	 * @throws InputException if the file is no GPU core dump, is cut short or is damaged
	 * @throws CancellationException if it is cancelled
	 */
	public static DumpTarget open(Path unpackedDump, Optional<Path> nvdisasm, BooleanSupplier cancelled)
			throws InputException {
		return open(unpackedDump, unpackedDump, nvdisasm, cancelled);
	}

	/** Opens the unpacked copy of a dump. Messages name the original. */
	public static DumpTarget open(Path unpackedDump, Path original, Optional<Path> nvdisasm, BooleanSupplier cancelled)
			throws InputException {
		if (!Files.isRegularFile(unpackedDump)) {
			throw new InputException(Messages.MISSING.text(original));
		}
		RandomAccessFile file = null;
		EarlyListing earlyListing = null;
		try {
			file = new RandomAccessFile(unpackedDump.toFile(), "r");
			DumpSections sections = new DumpSections(original, sectionTable(Bytes.of(file), original), cancelled);
			DeviceTables tables = new DeviceTables(sections);
			earlyListing = new EarlyListing(sections, tables, nvdisasm, cancelled);
			DumpTarget target = new DumpTarget(file, sections, tables, earlyListing, cancelled);
			file = null;
			earlyListing = null;
			return target;
		} catch (EOFException e) {
			throw new InputException(Messages.CUT_SHORT.text(original), e);
		} catch (IOException e) {
			throw new InputException(Messages.UNREADABLE.text(original, e.getMessage()), e);
		} catch (DamagedDumpException e) {
			throw new InputException(e.getMessage(), e);
		} finally {
			if (earlyListing != null) {
				earlyListing.close();
			}
			close(file);
		}
	}

	@Override
	public boolean isLive() {
		return false;
	}

	@Override
	public List<Device> devices() {
		return tables.devices().stream().map(DeviceTables.DeviceRow::device).toList();
	}

	@Override
	public List<Kernel> kernels() {
		return List.copyOf(kernels);
	}

	@Override
	public Launch launch(Kernel kernel) {
		return launches.computeIfAbsent(kernel, this::readLaunch);
	}

	@Override
	public List<ThreadRun> threadRuns(Kernel kernel) {
		return grid(kernel.id()).map(grid -> ThreadRuns.of(grid, code::lineAt)).orElse(List.of());
	}

	/**
	 * A launch's resident threads by instruction, as the thread views group them. Those in the toolkit's code are told
	 * apart by the user's line that called it.
	 */
	public List<Site> sites(Kernel kernel) {
		return grid(kernel.id()).map(grid -> new ThreadSites(code, this::warp).of(grid, grid.blocks()))
				.orElse(List.of());
	}

	/** The same for one block. */
	public List<Site> sites(Kernel kernel, Dim3 block) {
		return grid(kernel.id()).map(grid -> new ThreadSites(code, this::warp).of(grid,
				grid.blocks().subMap(block, true, block, true))).orElse(List.of());
	}

	/** The positions in the grid of a kernel's resident blocks. */
	public Ranges residentBlocks(Kernel kernel) {
		return Ranges.of(grid(kernel.id()).stream()
				.flatMapToLong(grid -> grid.blocks().keySet().stream().mapToLong(grid.gridDim()::positionOf))
				.toArray());
	}

	@Override
	public List<Warp> faultedWarps() {
		return tables.faulted().stream().<Warp>map(this::warp).toList();
	}

	/**
	 * The exceptions whose warps had ended before the driver stopped the GPU. A dump has no fault only if there are
	 * neither these nor {@link #faultedWarps}.
	 */
	public List<MultiprocessorFault> faultsWithoutWarp() {
		return List.copyOf(tables.faultsWithoutWarp());
	}

	@Override
	public Optional<Warp> warpOf(GpuThreadId thread) {
		return residentWarpOf(thread).map(this::warp);
	}

	/** Where a thread runs. This reads nothing from the file. */
	public Optional<HardwareSlot> slotOf(GpuThreadId thread) {
		return residentWarpOf(thread).map(warp -> warp.slot(warp.laneOf(thread.thread()).orElseThrow()));
	}

	@Override
	public long warpsAt(Kernel kernel, long pc) {
		return grid(kernel.id()).map(grid -> grid.warps().filter(warp -> warp.isActiveAt(pc)).count()).orElse(0L);
	}

	@Override
	public GlobalMemory memory() {
		return memory;
	}

	/** The mapped regions of global and managed memory, lowest first; none in a lightweight dump. */
	public List<Region> regions() {
		return memory.regions();
	}

	@Override
	public DumpCode code() {
		return code;
	}

	@Override
	public List<Frame> stack(GpuThreadId thread, int limit) {
		Optional<DumpLane> lane = laneOf(thread);
		if (lane.isEmpty()) {
			return List.of();
		}
		List<Frame> stack = new ArrayList<>();
		append(stack, lane.get().pc(), lane.get().pc(), limit);
		for (long returnAddress : lane.get().returnAddresses()) {
			// The line of a call is that of the instruction before the one that it returns to.
			append(stack, returnAddress, returnAddress - 1, limit);
		}
		return stack;
	}

	@Override
	public Optional<FailedAssertion> assertion(GpuThreadId thread) {
		return laneOf(thread).flatMap(Lane::exception).filter(GpuException.ASSERT::equals)
				.flatMap(exception -> assertions.of(thread));
	}

	@Override
	public Optional<SourceVariables> variables() {
		return Optional.empty();
	}

	@Override
	public void close() {
		earlyListing.close();
		close(file);
	}

	static void checkCancelled(BooleanSupplier cancelled) {
		if (cancelled.getAsBoolean()) {
			throw new CancellationException();
		}
	}

	static SectionTable sectionTable(Bytes content, Path name) throws IOException, InputException {
		DumpHeader header = DumpHeader.read(content.read(0, (int) Math.min(content.size(), DumpHeader.SIZE)).array(),
				name);
		header.requireComplete(content.size(), name);
		SectionTable table = SectionTable.of(content);
		if (table.count() > DumpSections.SECTION_LIMIT) {
			throw new InputException(Messages.TOO_MANY_SECTIONS.text(name, table.count(), DumpSections.SECTION_LIMIT));
		}
		return table;
	}

	static void close(RandomAccessFile file) {
		if (file == null) {
			return;
		}
		try {
			synchronized (file) {
				file.close();
			}
		} catch (IOException e) {
			// Nothing was written, so nothing is lost.
		}
	}

	private Optional<DumpGrid> grid(int kernel) {
		return kernel >= 0 && kernel < kernels.size() ? Optional.of(tables.grids().get(kernel)) : Optional.empty();
	}

	private Launch readLaunch(Kernel kernel) {
		Optional<DumpGrid> found = grid(kernel.id());
		if (found.isEmpty()) {
			return new Launch(kernel.name(), kernel.name(), 0, Optional.empty(), List.of(), false);
		}
		DumpGrid grid = found.get();
		return new Launch(code.symbolAt(grid.entry()).map(DeviceFunction::symbol).orElse(Frame.UNKNOWN),
				nameOf(grid).signature(), grid.entry(), grid.clusterDim(), code.parameters(grid),
				banks.get(grid.number()).suggestGraph());
	}

	private CppName nameOf(DumpGrid grid) {
		return code.symbolAt(grid.entry()).map(DeviceFunction::name).orElse(CppName.of(Frame.UNKNOWN));
	}

	private DumpWarp warp(ResidentWarp warp) {
		ConstantBanks constants = banks.get(warp.block().grid().number());
		return new DumpWarp(warp, sections, (bank, offset) -> constants.word(bank, offset, memory, code));
	}

	private Optional<ResidentWarp> residentWarpOf(GpuThreadId thread) {
		Optional<DumpGrid> grid = grid(thread.kernel());
		if (grid.isEmpty() || !grid.get().blockDim().contains(thread.thread())) {
			return Optional.empty();
		}
		return grid.get().blocks().getOrDefault(thread.block(), List.of()).stream()
				.filter(warp -> warp.laneOf(thread.thread()).isPresent()).findFirst();
	}

	private Optional<DumpLane> laneOf(GpuThreadId thread) {
		return residentWarpOf(thread).flatMap(
				warp -> warp(warp).dumpLanes().stream().filter(lane -> lane.thread().equals(thread)).findFirst());
	}

	/** Adds the frames of an instruction, under the address that a debugger shows for them. */
	private void append(List<Frame> stack, long shownAddress, long instruction, int limit) {
		for (Frame frame : stack.size() < limit ? code.framesAt(instruction) : List.<Frame>of()) {
			if (stack.size() < limit) {
				stack.add(new Frame(stack.size(), shownAddress, frame.function(), frame.location(), frame.library()));
			}
		}
	}
}
