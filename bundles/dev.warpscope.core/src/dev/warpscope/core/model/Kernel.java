package dev.warpscope.core.model;

/** A kernel launch that is on a device now. */
public record Kernel(int id, int device, String name, Dim3 gridDim, Dim3 blockDim, String status) {
	/** All threads of the launch, resident or not; {@link Long#MAX_VALUE} where there are more. */
	public long threadCount() {
		long blocks = gridDim.volume();
		long threads = blockDim.volume();
		return threads != 0 && blocks > Long.MAX_VALUE / threads ? Long.MAX_VALUE : blocks * threads;
	}
}
