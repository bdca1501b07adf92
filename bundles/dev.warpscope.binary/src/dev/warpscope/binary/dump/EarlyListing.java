package dev.warpscope.binary.dump;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

import dev.warpscope.binary.cubin.Disassembler;
import dev.warpscope.binary.elf.Bytes;
import dev.warpscope.binary.elf.SectionTable;
import dev.warpscope.core.InputException;

/**
 * A dump's code, whose faulting function is being disassembled in a thread of its own: nvdisasm takes longer to start
 * than a full GPU's tables take to read.
 */
public final class EarlyListing implements AutoCloseable {
	private static final int FIRST_SECTIONS = 1 << 13;

	private final DumpCode code;
	private final OptionalLong errorPc;
	private final CompletableFuture<Void> done;
	private volatile boolean closed;

	EarlyListing(DumpSections sections, DeviceTables tables, Optional<Path> nvdisasm, BooleanSupplier cancelled) {
		code = new DumpCode(sections, tables,
				nvdisasm.map(tool -> new Disassembler(tool, () -> closed || cancelled.getAsBoolean())));
		errorPc = tables.firstErrorPc();
		done = CompletableFuture.runAsync(() -> errorPc.ifPresent(code::functionAt),
				task -> new Thread(task, "Warpscope disassembly").start());
	}

	/**
	 * Begins before the dump is opened. The driver writes the modules and the multiprocessors first, so the first
	 * sections tell what to disassemble, and the {@link Disassembler} remembers the listing for whoever asks next.
	 *
	 * @return empty if the file is no plain dump, or is damaged; whoever opens it learns why
	 */
	public static Optional<EarlyListing> beforeOpening(Path dump, Optional<Path> nvdisasm, BooleanSupplier cancelled) {
		RandomAccessFile file = null;
		try {
			file = new RandomAccessFile(dump.toFile(), "r");
			SectionTable first = DumpTarget.sectionTable(Bytes.of(file), dump).first(FIRST_SECTIONS);
			DumpSections sections = new DumpSections(dump, first, cancelled);
			EarlyListing listing = new EarlyListing(sections, new DeviceTables(sections), nvdisasm, cancelled);
			listing.closeWhenDone(file);
			return Optional.of(listing);
		} catch (IOException | InputException | RuntimeException e) {
			DumpTarget.close(file);
			return Optional.empty();
		}
	}

	/** The code. Its disassembling is cancelled when this is closed. */
	DumpCode code() {
		return code;
	}

	/** Reads the faulting module's line table, which is best done while nvdisasm is still at work. */
	void readLines() {
		errorPc.ifPresent(code::framesAt);
	}

	/** Ends all disassembling. A failure is dropped: whoever needs the listing meets it too. */
	@Override
	public void close() {
		closed = true;
		done.exceptionally(failure -> null).join();
	}

	private void closeWhenDone(RandomAccessFile file) {
		done.whenComplete((nothing, failure) -> DumpTarget.close(file));
	}
}
