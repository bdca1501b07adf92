package dev.warpscope.workbench.tests.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.util.List;

import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.internal.core.BreakpointManager;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.record.KernelPattern;
import dev.warpscope.debug.record.LaunchBreakpoint;
import dev.warpscope.debug.record.RecorderBreakpoint;
import dev.warpscope.debug.record.SessionRecord;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.history.stops.StopAtLaunchHandler;
import dev.warpscope.ui.history.views.LaunchesView;

/** Stops at a launch, in programs of the stand-in driver. There the third argument of launch N is N. */
class LaunchBreakpointTest {
	private static final String THIRD_ARGUMENT = "*(float *) arguments[2]";

	@AfterEach
	void tidy() throws CoreException {
		DebugPlugin.getDefault().getBreakpointManager().setEnabled(true);
		Breakpoints.removeAll();
	}

	@Test
	void itStopsInTheKernelOfThoseLaunchesAlone() throws Exception {
		LaunchBreakpoint.set(new KernelPattern("store"), 15_000);
		LaunchBreakpoint.set(new KernelPattern("store(float *, int, float)"), 1);
		// The recorder pauses for this one too, as the kernel's symbol contains its name.
		LaunchBreakpoint.set(new KernelPattern("tor"), 7);
		LaunchBreakpoint.set(new KernelPattern("store"), 9).setEnabled(false);
		LaunchBreakpoint.set(new KernelPattern("store"), 30_000);
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("many 20000 0"))) {
			assertEquals(Stop.Reason.BREAKPOINT, launch.nextStop().reason());
			assertEquals("1", Runs.value(launch, THIRD_ARGUMENT));
			Runs.resume(launch);
			launch.nextStop();
			assertEquals("15000", Runs.value(launch, THIRD_ARGUMENT));
			assertTrue(ViewDriver.show(LaunchesView.ID).await("Launches: 15,000.").selectedRow()
					.startsWith("store|15,000|"));
			Workbench.showView(IDebugUIConstants.ID_BREAKPOINT_VIEW);
			Workbench.screenshot("launch-breakpoint");
			Runs.resume(launch);
			launch.awaitEnd();
			Wait.until("both notes", () -> missed(launch).size() == 2);
			assertEquals(List.of(
					"The program did not stop at tor [launch 7]. Its record has no launch of a kernel of that name.",
					"The program did not stop at store [launch 30,000]. The kernel's last launch was number 20,000."),
					missed(launch));
		}
	}

	@Test
	void theDialogAndARowAddOneThatTheNextRunHeeds() throws Exception {
		LaunchBreakpoint.set(new KernelPattern("store"), 50);
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("many 2000 0"))) {
			launch.nextStop();
			assertTrue(ViewDriver.show(LaunchesView.ID).await("Launches: 50.").select(19).menu("Stop at This Launch"));
			Wait.until("the row's breakpoint", () -> labels().contains("store [launch 20]"));
			DialogDriver dialog = DialogDriver.open(StopAtLaunchHandler.COMMAND, "Stop at Kernel Launch");
			assertEquals(List.of("store", "1"), dialog.content());
			assertFalse(dialog.type(0, "0").canAccept());
			assertFalse(dialog.type(0, "1,5").canAccept());
			Workbench.screenshot("launch-dialog", dialog.shell());
			dialog.type(0, " 1,500").accept();
			Wait.until("the dialog's breakpoint", () -> labels().contains("store [launch 1,500]"));
			Runs.resume(launch);
			launch.nextStop();
			assertEquals("1500", Runs.value(launch, THIRD_ARGUMENT));
		}
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("many 2000 0"))) {
			launch.nextStop();
			assertEquals("20", Runs.value(launch, THIRD_ARGUMENT));
			DebugPlugin.getDefault().getBreakpointManager().setEnabled(false);
			Runs.resume(launch);
			launch.awaitEnd();
		}
	}

	@Test
	void itComesBackFromWhatTheWorkspaceStores() throws Exception {
		LaunchBreakpoint stored = LaunchBreakpoint.set(new KernelPattern("ns::scale<float>"), 5_000_000_000L);
		IMarker marker = stored.getMarker();
		assertTrue(stored.isPersisted());
		DebugPlugin.getDefault().getBreakpointManager().removeBreakpoint(stored, false);
		LaunchBreakpoint restored = (LaunchBreakpoint) ((BreakpointManager) DebugPlugin.getDefault()
				.getBreakpointManager()).createBreakpoint(marker);
		assertEquals(List.of("ns::scale<float>", 5_000_000_000L),
				List.of(restored.kernel().text(), restored.ordinal()));
		marker.delete();
	}

	@Test
	void anUnrecordedLaunchWarnsThatItWillNotStop() throws Exception {
		LaunchBreakpoint.set(new KernelPattern("store"), 3);
		ILaunchConfigurationWorkingCopy configuration = Runs.standIn("many 5 0");
		Settings.RECORD.set(configuration, false);
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.awaitEnd();
			assertEquals(List.of("The program will not stop at store [launch 3], because this launch is not recorded."),
					missed(launch));
		}
	}

	@Test
	void aLaunchThatIsRefusedIsReported() throws Exception {
		LaunchBreakpoint.set(new KernelPattern("idle"), 1);
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("refused"))) {
			launch.awaitEnd();
			assertTrue(Runs.finding(launch, RunFinding.LAUNCH_STOP_MISSED).message()
					.startsWith("idle [launch 1] was refused with CUDA_ERROR_INVALID_VALUE"), launch.account());
		}
	}

	@Test
	void oneThatIsAddedWhileTheProgramRunsIsHeeded() throws Exception {
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("endless"))) {
			Wait.until("launches", () -> SessionRecord.read(launch.session()).filter(read -> read.launches() > 0)
					.isPresent());
			long ahead = SessionRecord.read(launch.session()).orElseThrow().launches() + 3000;
			LaunchBreakpoint.set(new KernelPattern("store"), ahead);
			launch.nextStop();
			assertEquals(Long.toString(ahead), Runs.value(launch, THIRD_ARGUMENT));
		}
	}

	@Test
	void aPauseWhoseRecordIsGoneIsShownAndExplained() throws Exception {
		LaunchBreakpoint.set(new KernelPattern("store"), 2);
		LaunchBreakpoint.set(new KernelPattern("store"), 4);
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("many 9 0"))) {
			launch.nextStop();
			Files.delete(SessionRecord.fileOf(launch.session()).orElseThrow());
			Runs.resume(launch);
			launch.nextStop();
			assertEquals("4", Runs.value(launch, "turn"));
			assertTrue(missed(launch).get(0).endsWith("The process has no record."), launch.account());
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = ';', value = {"scale;true", "ns::scale;true", "scale<float>;true", "scale< float >;true",
		"_ZN2ns5scaleIfEEvPT_;true", "void ns::scale<float>(float*);true", "scale<int>;false", "cale;false",
		"ns;false"})
	void aKernelMayBeNamedInPartOrInFull(String typed, boolean fits) {
		assertEquals(fits, new KernelPattern(typed).matches("_ZN2ns5scaleIfEEvPT_"));
	}

	private static List<String> labels() {
		return RecorderBreakpoint.all(LaunchBreakpoint.class).stream().map(LaunchBreakpoint::label).toList();
	}

	private static List<String> missed(TestLaunch launch) {
		return launch.findings().stream().filter(finding -> finding.id() == RunFinding.LAUNCH_STOP_MISSED)
				.map(Finding::message).toList();
	}
}
