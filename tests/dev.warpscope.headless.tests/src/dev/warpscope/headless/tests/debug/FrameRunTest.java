package dev.warpscope.headless.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.FrameRun;

class FrameRunTest {
	private static final List<String> NAMES = List.of("??", "__cudart803", "libcudart_static_0a1b", "cudaLaunchKernel",
			"__device_stub__Z4fillPi", "__wrapper__device_stub_fill<int>", "fill", "main");

	@Test
	void foldsNamelessFramesAndStubsButNoNamedCall() {
		List<FrameRun> rows = FrameRun.fold(stack(NAMES));
		assertEquals(List.of(3, 1, 2, 1, 1), rows.stream().map(row -> row.frames().size()).toList());
		assertEquals(List.of("libcuda.so.1"), rows.get(0).libraries());
		assertTrue(rows.get(2).isLaunchStub());
	}

	@Test
	void everyFrameIsInExactlyOneRow() {
		Random random = new Random(11);
		for (int round = 0; round < 200 * Integer.getInteger("warpscope.fuzz", 1); round++) {
			List<Frame> stack = stack(random.ints(random.nextInt(20), 0, NAMES.size()).mapToObj(NAMES::get).toList());
			List<FrameRun> rows = FrameRun.fold(stack);
			assertEquals(stack, rows.stream().flatMap(row -> row.frames().stream()).toList());
			stack.forEach(frame -> assertEquals(1, rows.stream().filter(row -> row.contains(frame.level())).count()));
		}
	}

	private static List<Frame> stack(List<String> names) {
		return IntStream.range(0, names.size()).mapToObj(level -> new Frame(level, level, names.get(level),
				Optional.empty(), Optional.of("/usr/lib/libcuda.so.1").filter(path -> level == 0))).toList();
	}
}
