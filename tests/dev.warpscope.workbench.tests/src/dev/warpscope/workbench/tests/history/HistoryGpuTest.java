package dev.warpscope.workbench.tests.history;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import dev.warpscope.analysis.collect.LaunchArguments;
import dev.warpscope.analysis.collect.SourceFiles;
import dev.warpscope.core.finding.Cause;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.debug.record.KernelPattern;
import dev.warpscope.debug.record.LaunchBreakpoint;
import dev.warpscope.debug.record.WatchedArray;
import dev.warpscope.gdb.data.ArraySpec;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.history.views.AllocationsView;
import dev.warpscope.ui.history.views.LaunchesView;

/** The recorder in the IDE on a real GPU. */
class HistoryGpuTest {
	@BeforeEach
	void needsGpu() {
		Tools.assumeGpu();
	}

	@AfterEach
	void tidy() throws CoreException {
		Breakpoints.removeAll();
	}

	/** The first launch also loads the kernel, and by the 15,000th a thousand earlier ones are queued. */
	@Test
	void anOptimisedKernelStopsInTheLaunchesThatWereAskedFor() throws Exception {
		LaunchBreakpoint.set(new KernelPattern("step"), 1);
		LaunchBreakpoint.set(new KernelPattern("step"), 15_000);
		Path program = Samples.build(Samples.source("many_launches"), "-g", "-O3", "-arch=native");
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(program))) {
			assertEquals("0", argument(launch, 3), launch.account());
			assertFalse(launch.account().contains("GetParamInfo"), launch.account());
			Runs.resume(launch);
			assertEquals("14999", argument(launch, 3), launch.account());
			ViewDriver launches = ViewDriver.show(LaunchesView.ID).await("Launches: ");
			launches.filter("15,000 14999").await("Rows that match: 1.");
			assertEquals("step|15,000|many_launches.cu:9|0x, 16777216, 14999|(8,1,1)|(128,1,1)|default",
					launches.row(0));
			Workbench.screenshot("gpu-launches");
			launches.filter("");
			Runs.resume(launch);
			launch.awaitEnd();
		}
	}

	@Test
	void theSamplesFirstNanIsFoundAndItsLaunchDebugged() throws Exception {
		try (TestLaunch launch = Runs.toLine(TestLaunch.programConfiguration(Samples.program("first_nan")),
				Samples.source("first_nan"), Samples.line("first_nan", "for (int step"))) {
			Runs.watch(launch, ArraySpec.of("pumped"), WatchedArray.Event.NOT_FINITE);
			Runs.resume(launch);
			launch.nextStop();
			Finding finding = Runs.finding(launch, RunFinding.VALUE_NOT_FINITE);
			assertEquals("Launch 7,312 of pump (first_nan.cu:26) left NaN in pumped[524301].", finding.message());
			assertAll(() -> {
				Workbench.showView(IDebugUIConstants.ID_VARIABLE_VIEW);
				Trees.awaitRow(IDebugUIConstants.ID_VARIABLE_VIEW, "step | int | 7312");
				Runs.awaitSelectedFrame("main()");
				Workbench.screenshot("gpu-first-nan");
			}, () -> {
				try (TestLaunch again = Runs.relaunch(launch, finding)) {
					assertEquals("7312", argument(again, 4), again.account());
					assertEquals("7312", Runs.value(again, "step"), again.account());
					Runs.awaitSelectedFrame("pump");
					String selected = ViewDriver.show(LaunchesView.ID).await("Stopped in launch 7,312 of pump.")
							.selectedRow();
					assertTrue(selected.startsWith("pump|7,312|"), selected);
					Workbench.screenshot("gpu-launch-7312");
				}
			});
		}
	}

	@Test
	void aLiveFaultGetsItsExactCause() throws Exception {
		Path program = Samples.build(Samples.source("graph_freed"), "-g", "-O3", "-lineinfo", "-arch=native");
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(program))) {
			launch.nextStop();
			Finding finding = Runs.finding(launch, RunFinding.ILLEGAL_ADDRESS);
			assertEquals(Optional.of(Cause.USE_AFTER_FREE), finding.facts().cause(), finding.toString());
			assertTrue(finding.message().contains("freed at graph_freed.cu:"), finding.message());
			ViewDriver.show(AllocationsView.ID).await("Freed: 1.");
			Workbench.screenshot("gpu-allocations");
		}
	}

	/** Waits for a stop in a kernel, and reads an argument of its launch from the GPU. */
	private static String argument(TestLaunch launch, int number) {
		GpuThreadId thread = launch.nextStop().gpu()
				.orElseThrow(() -> new AssertionError("not in a kernel" + launch.account())).thread();
		return Wait.get(launch.session().target().orElseThrow().ask(target -> target.kernel(thread.kernel()).stream()
				.map(kernel -> new LaunchArguments(target, Optional.empty(), new SourceFiles(List.of()))
						.of(kernel, thread))
				.findFirst().orElseThrow())).get(number - 1).value();
	}
}
