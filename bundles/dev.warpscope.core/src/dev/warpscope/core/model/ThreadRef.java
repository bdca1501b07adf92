package dev.warpscope.core.model;

/** Names one thread of the debugged program, on the host or on a GPU. */
public sealed interface ThreadRef permits HostThreadId, GpuThreadId, HardwareSlot {
	/** The frame at a level of this thread's stack; 0 is the innermost. */
	default FrameRef frame(int level) {
		return new FrameRef(this, level);
	}
}
