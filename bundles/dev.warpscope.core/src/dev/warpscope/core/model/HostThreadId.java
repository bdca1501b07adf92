package dev.warpscope.core.model;

/** A host thread, by the debugger's number for it. */
public record HostThreadId(int number) implements ThreadRef {
}
