package dev.warpscope.workbench.tests.arrays;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.graphics.ImageData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.array.Mark;
import dev.warpscope.core.finding.Severity;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** Arrays of a live program on a GPU. */
class ArraysGpuTest {
	@BeforeEach
	void needsAGpu() {
		Tools.assumeGpu();
	}

	@AfterEach
	void cleanUp() throws CoreException {
		Breakpoints.removeAll();
		ArrayDriver.closeAll();
	}

	/** With screenshots on, this saves the README's picture as {@code wrong-edge.png}. */
	@Test
	void theTiledProductDiffersFromTheHostsAlongItsEdge(@TempDir Path folder) throws CoreException {
		try (TestLaunch launch = start("tiled_product", "int wrong = 0")) {
			launch.nextStop();
			Trees.awaitSelection("main() at tiled_product.cu");
			ArrayDriver product = ArrayDriver.open("c").enter("Shape", "height, width").choose("array")
					.enter("Compare with", "result")
					.await("96 × 170 float32 in global memory", "None of 16,320 differs");
			product.enter("Compare with", "expected").enter("rtol", "1e-4")
					.await("960 of 16,320 differ", "First [0][160]").follow("WORST").await(", against ");
			product.screenshot("wrong-edge");
			Workbench.screenshot("wrong-edge-workbench");
			ImageData picture = product.picture(folder);
			for (int column = 0; column < 170; column++) {
				assertEquals(column >= 160, ArrayDriver.isMarked(picture, (int) ((column + 0.5) * picture.width / 170),
						picture.height / 2, Mark.DIFFERENT), "column " + column);
			}
		}
	}

	@Test
	void everyMemorySpaceIsReadFromHostAndGpuFrames() throws CoreException {
		try (TestLaunch launch = start("memory_spaces", "// before", "// kernel stop", "// after")) {
			launch.nextStop();
			Trees.awaitSelection("main() at memory_spaces.cu");
			Map<String, String> both = Map.of("global", "100 101", "managed", "500 501", "pinned", "600 601", "votes",
					"800 801", "job.values", "100 101", "host", "100 101", "halves", "0 0.5");
			assertEquals(both, firstTwo(both.keySet()));
			ArrayDriver.open("counters").await("counters is a variable on the device");

			new DebugServices(launch.launch()).resume();
			GpuThreadId thread = launch.nextStop().gpu().orElseThrow().thread();
			Wait.get(launch.session().select(new GpuThreadId(thread.kernel(), Dim3.ORIGIN, new Dim3(2, 0, 0))
					.frame(0)));
			Map<String, String> gpu = new HashMap<>(both);
			gpu.putAll(Map.of("tile", "200 201", "dynamic", "900 901", "local", "2300 2301", "weights", "400 401",
					"counters", "700 701", "intoShared", "208 209", "intoLocal", "2300 2301", "intoConstant", "404 405",
					"argument 1", "100 101"));
			assertEquals(gpu, firstTwo(gpu.keySet()));

			ArrayDriver global = ArrayDriver.open("global").enter("Shape", "4, 16").await("Greatest 163");
			global.menu("Keep Snapshot").choose("snapshot");
			new DebugServices(launch.launch()).resume();
			launch.nextStop();
			global.await("32 of 64 differ", "seen from main").screenshot("live-snapshot");
			global.choose("nothing").enter("Shape", "8192, 8192").await("larger than the memory behind it",
					"Unreadable ").screenshot("live-past-the-end");
			assertEquals(List.of(), launch.findings().stream().filter(found -> found.severity() == Severity.ERROR)
					.toList());
		}
	}

	/** The first two elements of each expression, read in one view. */
	private static Map<String, String> firstTwo(Set<String> expressions) {
		ArrayDriver view = ArrayDriver.open("global").enter("Shape", "2");
		Map<String, String> read = new HashMap<>();
		for (String expression : expressions) {
			String shown = view.enter("Array", expression).await().shown();
			read.put(expression, shown.contains("[0] = ") ? String.join("/", view.cells()) : shown);
		}
		ArrayDriver.closeAll();
		return read;
	}

	static TestLaunch start(String sample, String... stops) throws CoreException {
		for (String stop : stops) {
			Breakpoints.atLine(Samples.source(sample), Samples.line(sample, stop), "");
		}
		return TestLaunch.start(TestLaunch.programConfiguration(Samples.program(sample)));
	}
}
