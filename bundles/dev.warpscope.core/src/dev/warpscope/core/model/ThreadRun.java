package dev.warpscope.core.model;

import java.util.Optional;

/**
 * Resident threads that follow each other in counting order and share an instruction. Threads between the two ends
 * that are not resident are passed over, so the count can be smaller than the distance.
 */
public record ThreadRun(GpuThreadId first, GpuThreadId last, long count, long pc, Optional<SourceLocation> location) {
}
