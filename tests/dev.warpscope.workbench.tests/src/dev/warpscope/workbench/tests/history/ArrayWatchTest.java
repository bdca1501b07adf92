package dev.warpscope.workbench.tests.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.InputException;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.record.ArrayWatchpoint;
import dev.warpscope.debug.record.RecorderBreakpoint;
import dev.warpscope.debug.record.WatchedArray;
import dev.warpscope.gdb.data.ArraySpec;
import dev.warpscope.recorder.control.RecorderControl;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** Watches of arrays, in a program of the stand-in driver whose launch N writes N to element N modulo 1,000. */
class ArrayWatchTest {
	private static final String LOOP = "launch in the loop";
	private static final String PLACE = " (linked.c:" + StandInDriver.line("linked", LOOP) + ")";

	@AfterEach
	void tidy() throws CoreException {
		Breakpoints.removeAll();
	}

	@Test
	void theFirstNanNamesItsLaunchAndTheFixStopsInIt() throws Exception {
		try (TestLaunch launch = Runs.toLine("many 9000 7312", LOOP)) {
			DialogDriver dialog = DialogDriver.open("dev.warpscope.ui.history.watch", "Stop at First NaN");
			assertFalse(dialog.type(0, " ").canAccept());
			Workbench.screenshot("watch-dialog", dialog.type(0, "cells").shell());
			dialog.accept();
			assertEquals("cells [NaN or Inf in 1,000 float32]",
					Wait.present("the watch", () -> watches().stream().findFirst()).label());
			Runs.resume(launch);
			launch.nextStop();
			Finding finding = Runs.finding(launch, RunFinding.VALUE_NOT_FINITE);
			assertEquals("Launch 7,312 of store" + PLACE + " left NaN in cells[312].", finding.message());
			assertEquals(StandInDriver.line("linked", LOOP), finding.location().orElseThrow().line());
			assertEquals("7312", Runs.value(launch, "turn"), "the user's frame is selected");
			assertEquals(List.of(), watches());
			Runs.awaitSelectedFrame("many()");
			Trees.awaitRow(IDebugUIConstants.ID_DEBUG_VIEW, "Warpscope recorder");
			assertTrue(Trees.rows(IDebugUIConstants.ID_DEBUG_VIEW).stream().noneMatch(row -> row.contains("pause")));
			Workbench.screenshot("first-nan-finding");
			try (TestLaunch again = Runs.relaunch(launch, finding)) {
				again.nextStop();
				assertEquals("312", Runs.value(again, "*(int *) arguments[1]"));
				assertTrue(Runs.value(again, "*(float *) arguments[2]").contains("nan"));
			}
		}
	}

	/** The Debug view lists ten frames of a stack until it is asked for more. */
	@Test
	void theUsersFrameStaysSelectedDeepInAStack() throws Exception {
		try (TestLaunch launch = Runs.toLine(TestLaunch.programConfiguration(StandInDriver.linked("deep")),
				StandInDriver.source("deep"), StandInDriver.line("deep", "before the loop"))) {
			Workbench.showView(IDebugUIConstants.ID_VARIABLE_VIEW);
			Runs.awaitSelectedFrame("main()");
			Runs.watch(launch, ArraySpec.of("cell"), WatchedArray.Event.CHANGE);
			Runs.resume(launch);
			launch.nextStop();

			Trees.awaitRow(IDebugUIConstants.ID_VARIABLE_VIEW, "turn | int | 100");
			Wait.get(launch.session().debugger().afterHeadStart());
			Runs.awaitSelectedFrame("main()");
			Workbench.screenshot("deep-frame");
		}
	}

	@Test
	void aChangeInARangeNamesBothValues() throws Exception {
		try (TestLaunch launch = Runs.toLine("many 9000 0", LOOP)) {
			Runs.watch(launch, ArraySpec.of("cells + 20").withShape("5"), WatchedArray.Event.CHANGE).setEnabled(false);
			Runs.watch(launch, ArraySpec.of("cells + 100").withShape("count / 900"), WatchedArray.Event.CHANGE);
			Runs.resume(launch);
			launch.nextStop();
			assertEquals("Launch 100 of store" + PLACE + " changed (cells + 100)[0] from 0 to 100.",
					Runs.finding(launch, RunFinding.ARRAY_CHANGED).message());
			Runs.watch(launch, ArraySpec.of("cells"), WatchedArray.Event.NOT_FINITE);
			Runs.resume(launch);
			launch.awaitEnd();
			assertEquals("The program ended, and the watch cells [NaN or Inf in 1,000 float32] had not stopped it.",
					Runs.finding(launch, RunFinding.WATCH_ENDED).message());
			Wait.until("the watches to go with the program", () -> watches().isEmpty());
		}
	}

	@Test
	void aValueThatWasThereBeforeBlamesNoLaunch() throws Exception {
		try (TestLaunch launch = Runs.toLine("many 9 0", LOOP)) {
			Runs.value(launch, "cells[500] = 1.0 / 0.0");
			Runs.watch(launch, ArraySpec.of("cells"), WatchedArray.Event.NOT_FINITE);
			Runs.resume(launch);
			launch.nextStop();
			Finding finding = Runs.finding(launch, RunFinding.VALUE_NOT_FINITE);
			assertEquals("cells[500] is Inf already before this launch: Launch 1 of store" + PLACE + ".",
					finding.message());
			assertTrue(finding.fixes().stream().noneMatch(Fix.DebugLaunch.class::isInstance));
		}
	}

	@Test
	void whatCannotBeWatchedIsRefusedWithItsReason() throws Exception {
		try (TestLaunch launch = Runs.toLine("many 9 0", LOOP)) {
			assertRefused(launch, ArraySpec.of("cells").withShape("1001"), "its allocation ends after 4,000");
			assertRefused(launch, ArraySpec.of("(int *) cells"), "holds int32, which has no NaN");
			assertRefused(launch, ArraySpec.of("&count"), "host memory");
			assertRefused(launch, ArraySpec.of("0x1000"), "no recorded allocation");
			assertRefused(launch, ArraySpec.of("nothing"), "No symbol");
			assertRefused(launch, new ArraySpec("cells", "", Optional.empty(), "10", "2", ""), "gaps");
			for (int count = 0; count < RecorderControl.WATCHES; count++) {
				Runs.watch(launch, ArraySpec.of("cells"), WatchedArray.Event.CHANGE);
			}
			assertRefused(launch, ArraySpec.of("cells"), "At most 8 arrays");
		}
	}

	/** A watch pauses inside a launch. With no driver, a signal makes such a stop on the stack that nvcc builds. */
	@Test
	void aStopInsideALaunchSelectsTheLineThatMadeIt() throws Exception {
		assumeFalse(Tools.hasGpu(), "the driver's threads could take the signal; HistoryGpuTest covers this on a GPU");
		Breakpoints.atFunction("__device_stub__Z4pumpPfPKfii");
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(Samples.program("first_nan")))) {
			launch.nextStop();
			Tools.run(List.of("sh", "-c", "kill -USR1 " + launch.session().processId().orElseThrow()));
			Runs.resume(launch);
			assertEquals(Stop.Reason.SIGNAL, launch.nextStop().reason());
			Runs.awaitSelectedFrame("main()");
			assertEquals("1", Runs.value(launch, "step"));
		}
	}

	private static void assertRefused(TestLaunch launch, ArraySpec spec, String reason) {
		String message = assertThrows(InputException.class,
				() -> Runs.watch(launch, spec, WatchedArray.Event.NOT_FINITE)).getMessage();
		assertTrue(message.contains(reason), message);
	}

	private static List<ArrayWatchpoint> watches() {
		return RecorderBreakpoint.all(ArrayWatchpoint.class);
	}
}
