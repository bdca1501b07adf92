package dev.warpscope.core.model;

/** Names one stack frame of one thread; level 0 is the innermost. */
public record FrameRef(ThreadRef thread, int level) {
}
