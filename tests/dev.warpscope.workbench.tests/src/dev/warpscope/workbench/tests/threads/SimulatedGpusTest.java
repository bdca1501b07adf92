package dev.warpscope.workbench.tests.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Stop;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.ActiveSession;
import dev.warpscope.ui.threads.map.GridMapView;
import dev.warpscope.ui.threads.tree.ThreadsView;
import dev.warpscope.ui.threads.watch.WarpWatchView;

/** The views with several kernels and devices, in three dimensions, and across steps. */
class SimulatedGpusTest {
	private SimulatedSession session;

	@BeforeEach
	void launch() throws CoreException {
		Workbench.openDebugPerspective();
		Workbench.showView(IDebugUIConstants.ID_DEBUG_VIEW);
		session = new SimulatedSession(TestLaunch.newConfiguration("simulated"));
		DebugPlugin.getDefault().getLaunchManager().addLaunch(session);
		Wait.until("the launch to be selected", () -> {
			Trees.select(IDebugUIConstants.ID_DEBUG_VIEW, row -> row.contains("simulated"));
			return Workbench.call(() -> ActiveSession.in(Workbench.window())).equals(Optional.of(session));
		});
	}

	@AfterEach
	void end() {
		session.terminate();
		DebugPlugin.getDefault().getLaunchManager().removeLaunch(session);
		Driver.closeAll();
	}

	@Test
	void severalKernelsOnSeveralDevices() {
		Driver threads = Driver.open(ThreadsView.ID).await("cube <<<2×2×2, 4×4×4>>> — 192 of 512 threads resident",
				"192 threads at sim.cu:10", "tail <<<1, 40>>> — 40 of 40 threads resident · Device 1")
				.expand("12,800 threads at sim.cu:501").await("blocks 0–199, threads 1–127 in steps of 2");
		assertFalse(session.log().contains("-cuda-info-threads kernel 1"), "a row for each thread is asked by block");

		threads.choose("By Grid").await("Device 1", "Block (1,0,1)", "Blocks 192–199").expand("Blocks 192–199")
				.await("Block 199");
		threads.choose("By Hardware").await("Warp 0 — cube", "Warp 10 — stripes", "divergent lanes 1–31 in steps of 2");
		Wait.get(session.select(SimulatedGpus.TAIL.threadAt(39).frame(0)));
		threads.await("Warp 21 — tail · block 0, threads 32–39", "Lane 7: thread 39 — sim.cu:10 · pinned");
		Driver.open(WarpWatchView.ID).enter("v").choose("Pinned")
				.await("not in tail", "tail: block 0, thread 39 | 10 | 39");
	}

	@Test
	void theMapGoesThroughSlicesAndKernels() {
		Driver map = Driver.open(GridMapView.ID).await("Blocks of cube (2×2×2)");
		map.settled();
		Driver.press(map.control(Canvas.class, 0), SWT.PAGE_DOWN);
		map.await("Block (0,0,1): not resident");
		Driver.press(map.control(Canvas.class, 0), SWT.ARROW_RIGHT, SWT.CR);
		map.await("Threads of block (1,0,1)").choose("Colour by Value").enter("v").await("303").settled();
		Driver.press(map.control(Canvas.class, 1), SWT.PAGE_DOWN, SWT.PAGE_DOWN, SWT.ARROW_RIGHT);
		map.await("Thread (1,0,2): v: 201").screenshot("map-slices");

		Combo kernels = map.control(Combo.class, 1);
		Workbench.run(() -> {
			kernels.select(1);
			kernels.notifyListeners(SWT.Selection, null);
		});
		map.await("Blocks of stripes (900)", "A block shows its first thread only", "divergent (12,800)");
		map.choose("Colour by Line").await("sim.cu:501 (12,800)").screenshot("map-stripes");
	}

	@Test
	void cancelEndsASearchAndKeepsWhatItFound() {
		Wait.get(session.select(SimulatedGpus.STRIPES.threadAt(0).frame(0)));
		Driver threads = Driver.open(ThreadsView.ID).await("12,800 threads at sim.cu:501");
		CompletableFuture<Void> laterBlocks = session.debugger().holdLaterBlocks();
		Shell dialog = Driver.askToFind("v");
		Workbench.run(() -> dialog.getDefaultButton().notifyListeners(SWT.Selection, null));
		threads.await("127 threads where v. Asked 128 of 25,600 so far. <a>Cancel</a>");
		Workbench.run(() -> threads.control(Link.class, 0).notifyListeners(SWT.Selection, null));
		laterBlocks.complete(null);
		threads.await("Stopped after", "Show all", "threads at sim.cu:501").settled();
		int asked = Collections.frequency(List.copyOf(session.log()), "-data-evaluate-expression v");
		assertTrue(asked < 25_600 / 10, asked + " threads were asked");
	}

	@Test
	void theViewsCanBeReadInTheDarkTheme() {
		try (DarkTheme dark = new DarkTheme()) {
			Driver threads = Driver.open(ThreadsView.ID).await("192 threads at sim.cu:10");
			Tree tree = threads.control(Tree.class, 0);
			DarkTheme.assertReadable(tree::getForeground, tree::getBackground);
			Driver watch = Driver.open(WarpWatchView.ID).enter("v").await("(1,0,0) | 10 | 1");
			watch.settled();
			session.resume();
			session.halt(Stop.Reason.STEP);
			watch.await("(1,0,0) | 11 | 2 (was 1)");
			Workbench.screenshot("dark-watch");
			Table table = watch.control(Table.class, 0);
			DarkTheme.assertReadable(() -> table.getItem(1).getForeground(2), () -> table.getItem(1).getBackground(2));
			Driver map = Driver.open(GridMapView.ID).await("Blocks of cube");
			map.settled();
			Workbench.screenshot("dark-map");
			Canvas cells = map.control(Canvas.class, 0);
			DarkTheme.assertReadable(cells::getForeground, cells::getBackground);
		}
	}

	@Test
	void aRunOfStepsIsAskedAboutOnceAndChangesAreMarked() {
		Driver threads = Driver.open(ThreadsView.ID).choose("By Grid");
		Driver watch = Driver.open(WarpWatchView.ID).enter("v").await("(1,0,0) | 10 | 1");
		threads.settled();
		watch.settled();
		session.log().clear();
		// On the UI thread, so that a slow machine cannot make a pause between two of them.
		Workbench.run(() -> IntStream.range(0, 30).forEach(step -> {
			session.resume();
			session.halt(Stop.Reason.STEP);
		}));
		watch.await("(1,0,0) | 40 | 31 (was 1)").screenshot("watch-changed");
		threads.await("Thread (0,0,0) — sim.cu:40");
		assertTrue(watch.settled().contains("(2,0,0) | 40 | 2"), () -> watch.shown().toString());
		List<String> sent = List.copyOf(session.log());
		assertEquals(1, Collections.frequency(sent, "-cuda-info-kernels"));
		assertEquals(Grid.WARP_SIZE, Collections.frequency(sent, "-data-evaluate-expression v"));

		session.resume();
		watch.await("The program is running");
	}
}
