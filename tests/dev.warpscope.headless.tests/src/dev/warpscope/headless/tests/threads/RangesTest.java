package dev.warpscope.headless.tests.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.ThreadRun;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.RunFolder;

class RangesTest {
	static final int ROUNDS = 300 * Integer.getInteger("warpscope.fuzz", 1);
	private static final int LIMIT = 200;

	static Ranges random(Random random, int limit, BitSet model) {
		Ranges.Builder builder = new Ranges.Builder();
		for (int i = random.nextInt(12); i > 0; i--) {
			int start = random.nextInt(limit);
			int end = Math.min(limit, start + random.nextInt(1 + limit / 5));
			builder.add(start, end);
			model.set(start, end);
		}
		return builder.build();
	}

	private static void assertHolds(IntStream expected, Ranges actual) {
		long[] positions = expected.distinct().sorted().asLongStream().toArray();
		assertEquals(Arrays.toString(positions), Arrays.toString(actual.positions().toArray()));
		assertEquals(positions.length, actual.size());
		assertEquals(Ranges.of(positions), actual, "equal sets have one form");
	}

	@Test
	void agreesWithABitSet() {
		Random random = new Random(1);
		for (int round = 0; round < ROUNDS; round++) {
			BitSet left = new BitSet();
			BitSet right = new BitSet();
			Ranges one = random(random, LIMIT, left);
			Ranges other = random(random, LIMIT, right);
			int from = random.nextInt(LIMIT);
			int width = 1 + random.nextInt(40);
			assertHolds(left.stream(), one);
			assertHolds(IntStream.range(0, LIMIT).filter(one::contains), one);
			assertHolds(IntStream.concat(left.stream(), right.stream()), one.union(other));
			assertHolds(left.stream().filter(right::get), one.intersect(other));
			assertHolds(left.stream().filter(at -> !right.get(at)), one.minus(other));
			assertHolds(left.stream().filter(at -> at >= from && at < from + width), one.within(from, from + width));
			assertHolds(left.stream().skip(from).limit(width), one.page(from, width));
			assertHolds(left.stream().map(at -> at + from), one.shift(from));
			assertHolds(left.stream().map(at -> at / width), one.coarsen(width));
			assertEquals(one, one.widen(width).coarsen(width));
		}
	}

	@Test
	void patchesAndWarpsDivideASetWithoutLoss() {
		Random random = new Random(2);
		for (int round = 0; round < ROUNDS; round++) {
			Grid grid = grid(new Dim3(1 + random.nextInt(4), 1 + random.nextInt(3), 1 + random.nextInt(2)),
					new Dim3(1 + random.nextInt(20), 1 + random.nextInt(4), 1 + random.nextInt(2)));
			Ranges threads = random(random, (int) grid.kernel().threadCount(), new BitSet());
			List<Grid.Patch> patches = grid.patches(threads);
			assertEquals(threads, Ranges.unionOf(patches.stream().map(grid::threadsOf).toList()));
			assertEquals(threads.size(), patches.stream().mapToLong(Grid.Patch::size).sum());
			List<Ranges> warps = grid.byWarp(threads).toList();
			assertEquals(threads.size(), warps.stream().mapToLong(Ranges::size).sum());
			warps.forEach(warp -> assertEquals(threads.intersect(grid.warpAt(warp.last())), warp));
			threads.positions().forEach(at -> assertEquals(at, grid.positionOf(grid.threadAt(at))));
		}
	}

	@Test
	void aRunIsFilledInWithResidentThreadsOnly() {
		Grid grid = grid(new Dim3(4, 1, 1), new Dim3(64, 1, 1));
		RunFolder folder = new RunFolder(grid)
				.add(List.of(new ThreadRun(grid.threadAt(0), grid.threadAt(255), 120, 0x10, Optional.empty())));
		Ranges blocks = grid.threadsOf(Ranges.of(0, 3));
		Ranges resident = blocks.minus(Ranges.between(8, 16));
		assertFalse(folder.fits(blocks));
		assertTrue(folder.fits(resident));
		assertEquals(resident, folder.sites(resident).get(0).threads());
	}

	@Test
	void namesSetsBriefly() {
		Grid line = grid(new Dim3(2, 1, 1), new Dim3(64, 1, 1));
		Grid plane = grid(new Dim3(4, 4, 1), new Dim3(16, 4, 1));
		assertEquals("blocks 0–1, threads 0–4, 6–31",
				GridText.patch(line, new Grid.Patch(Ranges.of(0, 1), Ranges.between(0, 32).minus(Ranges.of(5)))));
		assertEquals("threads 1–7 in steps of 2", GridText.threads(line, Ranges.of(1, 3, 5, 7)));
		assertEquals("threads 1, 3, 5, 8", GridText.threads(line, Ranges.of(1, 3, 5, 8)));
		assertEquals("threads (14–15,0–1)", GridText.threads(plane, Ranges.of(14, 15, 30, 31)));
		assertEquals("block (1,1), thread (5,2)", GridText.thread(plane, 5 * 64 + 37));
		assertEquals("16×4", GridText.size(plane.kernel().blockDim()));
	}

	static Grid grid(Dim3 blocks, Dim3 threads) {
		return new Grid(new Kernel(0, 0, "k", blocks, threads, "Active"));
	}
}
