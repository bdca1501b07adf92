package dev.warpscope.core.threads;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;

/** Numbers a kernel's blocks and threads in CUDA's counting order, so that sets of them are {@link Ranges}. */
public record Grid(Kernel kernel) {
	/** The lanes of a warp, on every CUDA device. */
	public static final int WARP_SIZE = 32;

	/** The same threads, counted within their block, in each of some blocks. */
	public record Patch(Ranges blocks, Ranges threads) {
		public long size() {
			return blocks.size() * threads.size();
		}
	}

	public long blockSize() {
		return kernel.blockDim().volume();
	}

	public long positionOf(GpuThreadId thread) {
		return blockOf(thread) * blockSize() + kernel.blockDim().positionOf(thread.thread());
	}

	public long blockOf(GpuThreadId thread) {
		return kernel.gridDim().positionOf(thread.block());
	}

	public GpuThreadId threadAt(long position) {
		return new GpuThreadId(kernel.id(), kernel.gridDim().indexAt(position / blockSize()),
				kernel.blockDim().indexAt(position % blockSize()));
	}

	/** Whether the thread is this kernel's, and in the set. */
	public boolean holds(Ranges threads, GpuThreadId thread) {
		return thread.kernel() == kernel.id() && threads.contains(positionOf(thread));
	}

	/** The blocks that hold any of the threads. */
	public Ranges blocksOf(Ranges threads) {
		return threads.coarsen(blockSize());
	}

	/** All threads of the blocks, exited or not. */
	public Ranges threadsOf(Ranges blocks) {
		return blocks.widen(blockSize());
	}

	/** Those of the threads that are in one block. */
	public Ranges inBlock(Ranges threads, long block) {
		return threads.within(block * blockSize(), (block + 1) * blockSize());
	}

	/** The threads of the warp that holds a position. A block's last warp can be short. */
	public Ranges warpAt(long position) {
		long start = position - position % blockSize() % WARP_SIZE;
		return inBlock(Ranges.between(start, start + WARP_SIZE), position / blockSize());
	}

	/** The threads, warp by warp. */
	public Stream<Ranges> byWarp(Ranges threads) {
		return blocksOf(threads).positions().boxed().flatMap(block -> {
			long start = block * blockSize();
			Ranges own = inBlock(threads, block);
			return own.shift(-start).coarsen(WARP_SIZE).positions()
					.mapToObj(warp -> own.within(start + warp * WARP_SIZE, start + (warp + 1) * WARP_SIZE));
		});
	}

	/** The threads as few patches: blocks that hold the same threads are named together. */
	public List<Patch> patches(Ranges threads) {
		Map<Ranges, Ranges.Builder> blocks = new LinkedHashMap<>();
		blocksOf(threads).positions().forEach(block -> blocks
				.computeIfAbsent(inBlock(threads, block).shift(-block * blockSize()), key -> new Ranges.Builder())
				.add(block));
		return blocks.entrySet().stream().map(entry -> new Patch(entry.getValue().build(), entry.getKey())).toList();
	}

	public Ranges threadsOf(Patch patch) {
		Ranges.Builder threads = new Ranges.Builder();
		patch.blocks().positions().forEach(block -> threads.add(patch.threads(), block * blockSize()));
		return threads.build();
	}
}
