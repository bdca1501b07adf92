package dev.warpscope.recorder.record;

import java.util.Optional;

/**
 * Memory that a program got from the driver.
 *
 * @param pitch the bytes from row to row, or 0
 * @param freed has no stack if the memory went with its context
 */
public record Allocation(long address, long bytes, long pitch, Kind kind, Origin made, Optional<Origin> freed) {
	/** How it was made, in the order of the file format. A graph makes and frees its own anew at each launch. */
	public enum Kind {
		DEVICE, PITCHED, MANAGED, POOLED, PINNED, REGISTERED, MAPPED, IN_GRAPH
	}

	public boolean contains(long other) {
		return Long.compareUnsigned(other - address, bytes) < 0;
	}

	/** The bytes from an address in it to its end. */
	public long bytesFrom(long inside) {
		return address + bytes - inside;
	}

	/** Whether it had been made, and not freed, at the call with this sequence number. */
	public boolean isLiveAt(long sequence) {
		return made.sequence() < sequence && freed.filter(end -> end.sequence() < sequence).isEmpty();
	}
}
