package dev.warpscope.core.model;

/** One resident GPU thread, under both of its names. */
public record GpuFocus(GpuThreadId thread, HardwareSlot slot) {
}
