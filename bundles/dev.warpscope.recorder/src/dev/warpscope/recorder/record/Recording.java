package dev.warpscope.recorder.record;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What one process did with the GPU. Each list is in the order of the calls.
 *
 * @param history the latest operations
 * @param launches how many launches there were, those that have left the history included
 * @param allocations all live ones, and the latest that were freed
 * @param lostAllocations how many found the table full of live ones
 * @param heapLimit the size that the program gave the heap of device-side {@code malloc}
 * @param resets where a context was destroyed, with all its memory
 */
public record Recording(RecordedProcess process, List<GpuOperation> history, long launches,
		List<Allocation> allocations,
		long lostAllocations, List<FailedCall> failures, OptionalLong heapLimit, List<Origin> resets,
		Optional<Pause> pause) {
	/** The operation with a sequence number, if it is still in the history. */
	public Optional<GpuOperation> operation(long sequence) {
		return history.stream().filter(operation -> operation.origin().sequence() == sequence).findFirst();
	}

	/** The last allocation that was made at an address before the call with this sequence number. It may be freed. */
	public Optional<Allocation> allocationAt(long address, long sequence) {
		List<Allocation> there = allocations.stream()
				.filter(allocation -> allocation.contains(address) && allocation.made().sequence() < sequence).toList();
		return there.isEmpty() ? Optional.empty() : Optional.of(there.get(there.size() - 1));
	}

	/**
	 * The same, but no freed one whose place may have been taken unseen: by an allocation that the record has lost, or
	 * at the next launch of its graph.
	 */
	public Optional<Allocation> certainAllocationAt(long address, long sequence) {
		return allocationAt(address, sequence).filter(allocation -> allocation.isLiveAt(sequence)
				|| lostAllocations == 0 && allocation.kind() != Allocation.Kind.IN_GRAPH);
	}
}
