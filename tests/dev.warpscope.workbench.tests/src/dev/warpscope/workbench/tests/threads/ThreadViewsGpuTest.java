package dev.warpscope.workbench.tests.threads;

import java.nio.file.Path;

import org.eclipse.cdt.dsf.debug.service.IRunControl.StepType;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.model.IBreakpoint;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.threads.map.GridMapView;
import dev.warpscope.ui.threads.tree.ThreadsView;
import dev.warpscope.ui.threads.watch.WarpWatchView;

/** All three views on a live kernel, across steps. */
class ThreadViewsGpuTest {
	private static final int AFTER_THE_BARRIER = 20;

	@Test
	void theViewsFollowALiveKernel() throws CoreException {
		Tools.assumeGpu();
		Path program = Samples.program("blur");
		IBreakpoint breakpoint = Breakpoints.atLine(Samples.source("blur"), AFTER_THE_BARRIER, "");
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(program))) {
			Stop stop = launch.nextStop();
			GpuThreadId stopped = stop.gpu().orElseThrow(() -> new AssertionError("not on the GPU: " + stop)).thread();
			breakpoint.delete();
			// Thread 1 of the stopped thread's row is in the same warp, and takes the branch.
			GpuThreadId inner = new GpuThreadId(stopped.kernel(), stopped.block(), new Dim3(1, stopped.thread().y(),
					0));
			Wait.get(launch.session().select(inner.frame(0)));
			int i = (inner.block().y() * 4 + inner.thread().y()) * 64 + inner.block().x() * 16 + 1;
			String row = "(1," + inner.thread().y() + ") | ";

			Driver threads = Driver.open(ThreadsView.ID).choose("By Line").await("threads at blur.cu:20",
					"of 1,024 threads resident");
			Driver map = Driver.open(GridMapView.ID).await("Blocks of blur (4×4)", "blur.cu:20 (");
			Driver watch = Driver.open(WarpWatchView.ID).enter("i").enter("$pc").await(row + "20 | " + i + " | ");
			Workbench.screenshot("live-thread-views");

			new DebugServices(launch.launch()).step(inner, StepType.STEP_OVER);
			launch.nextStop();
			watch.await(row + "21 | " + i + " | ", "(was ");
			threads.await("threads at blur.cu:21");
			map.await("blur.cu:21 (");
			Workbench.screenshot("live-thread-views-stepped");

			threads.choose("By Hardware").await("SMs busy", "Lane 1: thread", "active lanes");
			map.choose("Colour by Value").enter("i").await("A block shows the mean").settled();
			Workbench.screenshot("live-thread-views-values");
			threads.choose("By Grid").await("blur <<<4×4, 16×4>>>", "Thread (1," + inner.thread().y()
					+ ") — blur.cu:21");
		} finally {
			breakpoint.delete();
			Driver.closeAll();
		}
	}
}
