package dev.warpscope.workbench.tests.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.debug.threads.Futures;
import dev.warpscope.gdb.mi.Debugger;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.threads.map.GridMapView;
import dev.warpscope.ui.threads.tree.ThreadsView;
import dev.warpscope.ui.threads.watch.WarpWatchView;

/** Grid Map, Warp Watch and Find Threads Where on the dump of {@code divergent}. */
class ValuesAcrossThreadsTest {
	/** In block (2,0), {@code root} is NaN from thread x = 9 on. Its threads are a call deeper, in the toolkit. */
	private static final FrameRef ELIMINATE = new GpuThreadId(0, new Dim3(2, 0, 0), new Dim3(7, 0, 0)).frame(1);

	private static TestLaunch launch;

	@BeforeAll
	static void openDump() throws CoreException {
		launch = Driver.openDump("divergent");
	}

	@AfterAll
	static void endLaunch() throws CoreException {
		launch.close();
		Driver.closeAll();
	}

	@BeforeEach
	void selectTheKernelsFrame() {
		Wait.get(launch.session().select(ELIMINATE));
	}

	@Test
	void toolkitCodeCountsUnderTheUsersLine() {
		Driver.open(ThreadsView.ID).choose("By Line").await(
				"Warp Assert: 1 thread at divergent.cu:5 — odd one out · in __assert_fail",
				"992 threads at divergent.cu:20 — in __nanosleep (sm_70_rt.hpp:169)", "993 of 1,024 threads resident");
	}

	@Test
	void findNarrowsTheThreadsViewAndLeavesTheSelection() {
		Driver threads = Driver.open(ThreadsView.ID).choose("By Line");
		Shell dialog = Driver.askToFind("root = root");
		assertFalse(Workbench.call(() -> dialog.getDefaultButton().isEnabled()));
		Workbench.run(() -> Workbench.controls(dialog, Text.class).get(0).setText("root != root"));
		Workbench.screenshot("find-dialog", dialog);
		Workbench.run(() -> dialog.getDefaultButton().notifyListeners(SWT.Selection, null));

		threads.await("368 threads where root != root. 1 thread not judged", "368 threads at divergent.cu:20")
				.expand("368 threads").await("blocks (2,0–3), threads (9–15,0–3) — 112 threads",
						"all threads — 256 threads")
				.screenshot("find-result");
		assertEquals(Optional.of(ELIMINATE), launch.session().selection());
		Workbench.run(() -> threads.control(Link.class, 0).notifyListeners(SWT.Selection, null));
		threads.await("992 threads at");
	}

	@Test
	void readingManyThreadsLeavesTheUsersWayOfPrintingFrames() {
		Debugger debugger = launch.session().debugger();
		Wait.get(debugger.send(MiCommand.console("set print frame-arguments all")));
		List<String> meanwhile = Wait.get(Futures.all(Stream.generate(() -> framesPrinted(debugger)).limit(2000)
				.toList()));

		assertTrue(meanwhile.contains("presence"));
		Wait.until("the setting to be put back", () -> "all".equals(Wait.get(framesPrinted(debugger))));
	}

	private static CompletableFuture<String> framesPrinted(Debugger debugger) {
		return debugger.send(MiCommand.of("-gdb-show", "print", "frame-arguments"))
				.thenApply(reply -> reply.fields().text("value").orElseThrow());
	}

	@Test
	void theMapColoursByLineStateAndValue() {
		Driver map = Driver.open(GridMapView.ID).choose("Colour by Line").await("Blocks of eliminate (4×4)",
				"divergent.cu:20 (992)", "faulted (1)", "not resident (31)", "Thread (7,0): divergent.cu:20");
		map.choose("Colour by State").await("active (992)", "faulted (1)");
		map.choose("Colour by Value").enter("nothing").await("No symbol \"nothing\"");
		map.enter("root = 1").await("would change the program");
		map.enter("root").await("NaN (368)", "6.3245554", "no number (1)", "A block shows the mean").settled();
		map.screenshot("map-value");
	}

	@Test
	void keysAndClicksInTheMapMoveTheSelection() {
		Driver map = Driver.open(GridMapView.ID).choose("Colour by Line").await("Threads of block (2,0)");
		map.settled();
		Driver.press(map.control(Canvas.class, 0), SWT.ARROW_LEFT, SWT.ARROW_DOWN, SWT.CR);
		map.await("Threads of block (1,1)").settled();
		Canvas threads = map.control(Canvas.class, 1);
		Driver.press(threads, SWT.END);
		map.await("Thread (15,3): exited");
		Driver.press(threads, SWT.HOME, SWT.ARROW_DOWN, SWT.ARROW_DOWN, '+', '0');
		IntStream.range(0, 5).forEach(i -> Driver.press(threads, SWT.ARROW_RIGHT));
		Driver.press(threads, SWT.CR);
		GpuThreadId asserting = new GpuThreadId(0, new Dim3(1, 1, 0), new Dim3(5, 2, 0));
		Wait.until("the asserting thread", () -> launch.session().selection().equals(Optional.of(asserting.frame(1))));
		map.await("Thread (5,2): divergent.cu:5, Warp Assert").settled();
		map.screenshot("map-line");

		Workbench.run(() -> Driver.send(threads, SWT.MouseDown, event -> {
			event.button = 1;
			event.x = threads.getSize().x / 4;
			event.y = 25;
		}));
		Wait.until("a thread of the first row", () -> launch.session().selection().map(FrameRef::thread)
				.filter(thread -> ((GpuThreadId) thread).thread().y() == 0).isPresent());
	}

	@Test
	void theWatchMarksSortsExportsAndPersists(@TempDir Path folder) throws IOException {
		Driver watch = Driver.open(WarpWatchView.ID).choose("Warp").await("Enter an expression");
		watch.enter("column = 3").await("would change the program");
		watch.enter("column").enter("root").enter("-1 / root").await("column\n32 to 47 | root\n0 to 2.828",
				"(7,0) | 20 | 39 | 1 | -1",
				"(8,0) | 20 | 40 | 0 | -Inf", "(9,0) | 20 | 41 | NaN", "NaN: root (14), -1 / root (14).",
				"Inf: -1 / root (2).");
		watch.screenshot("warp-watch");
		assertEquals(Optional.of(ELIMINATE), launch.session().selection());

		watch.choose("Block").await("NaN: root (28)").settled();
		Table table = watch.control(Table.class, 0);
		Driver.menu(table, "Sort By", "root");
		assertTrue(watch.settled().get(1).startsWith("(8,0) | 20 | 40 | 0"), () -> watch.shown().toString());
		Path file = folder.resolve("values.csv");
		Workbench.run(() -> ((WarpWatchView) watch.view()).export(file));
		Wait.until("the file", () -> Files.exists(file) && Files.readAllLines(file).size() == 65);
		assertTrue(Files.readAllLines(file).get(0).endsWith("line,column,root,'-1 / root"));
		assertEquals("0,2,0,0,8,0,0,divergent.cu:20,40,0,'-Inf", Files.readAllLines(file).get(1));

		Driver.menu(table, "Remove Expression", "-1 / root");
		Workbench.run(() -> Workbench.page().hideView(watch.view()));
		Driver reopened = Driver.open(WarpWatchView.ID).choose("Block").await("(7,0) | 20 | 39 | 1");
		Wait.get(launch.session().select(new GpuThreadId(0, new Dim3(1, 1, 0), new Dim3(5, 2, 0)).frame(1)));
		reopened.await("In invert:", "(0,0) |  | not in invert | not in invert", "(6,2) |  | exited");
	}
}
