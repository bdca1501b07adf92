package dev.warpscope.core.model;

import java.util.Comparator;

/** A GPU thread by its place in the grid. The kernel number is the debugger's, and is unique across devices. */
public record GpuThreadId(int kernel, Dim3 block, Dim3 thread) implements ThreadRef, Comparable<GpuThreadId> {
	private static final Comparator<GpuThreadId> ORDER = Comparator.comparingInt(GpuThreadId::kernel)
			.thenComparing(GpuThreadId::block).thenComparing(GpuThreadId::thread);

	@Override
	public int compareTo(GpuThreadId other) {
		return ORDER.compare(this, other);
	}
}
