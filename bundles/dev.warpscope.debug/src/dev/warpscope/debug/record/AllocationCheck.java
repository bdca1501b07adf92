package dev.warpscope.debug.record;

import java.util.Optional;

import dev.warpscope.core.InputException;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.recorder.record.Allocation;
import dev.warpscope.recorder.record.Recording;

/** Checks a range of memory against the record. The debugger reads all that is mapped, whoever it belongs to. */
public final class AllocationCheck {
	private AllocationCheck() {
	}

	/** Says so if the range is in memory that was freed, or passes the end of its allocation. This blocks. */
	public static Optional<String> problem(CudaSession session, long address, long bytes) {
		try {
			return SessionRecord.read(session).flatMap(recording -> problem(recording, address, bytes));
		} catch (InputException e) {
			// The CUDA Launches view says what is wrong with the record.
			return Optional.empty();
		}
	}

	private static Optional<String> problem(Recording recording, long address, long bytes) {
		Optional<Allocation> found = recording.certainAllocationAt(address, Long.MAX_VALUE);
		if (found.isEmpty() || found.get().kind() == Allocation.Kind.IN_GRAPH) {
			return Optional.empty();
		}
		Allocation allocation = found.get();
		if (allocation.freed().isPresent()) {
			return Optional.of(Messages.IS_FREED.text());
		}
		long room = allocation.bytesFrom(address);
		// One buffer can be mapped, or registered, in several pieces.
		boolean whole = allocation.kind() != Allocation.Kind.MAPPED && allocation.kind() != Allocation.Kind.REGISTERED;
		return whole && bytes > room
				? Optional.of(Messages.PAST_ALLOCATION.text(NumberText.count(bytes), NumberText.count(room)))
				: Optional.empty();
	}
}
