package dev.warpscope.core.model;

/** A GPU thread by the lane that runs it. Valid for one stop only, but quicker to switch to than a grid position. */
public record HardwareSlot(int device, int sm, int warp, int lane) implements ThreadRef {
}
