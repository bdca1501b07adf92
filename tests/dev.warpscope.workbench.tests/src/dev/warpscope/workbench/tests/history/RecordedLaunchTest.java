package dev.warpscope.workbench.tests.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.debug.diagnosis.SessionDiagnosis;
import dev.warpscope.debug.record.LaunchRecorder;
import dev.warpscope.debug.record.SessionRecord;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.recorder.control.RecorderLibrary;
import dev.warpscope.recorder.record.RecordReader;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.ui.history.views.LaunchesView;

/** Local launches run with the recorder, against the stand-in driver. */
class RecordedLaunchTest {
	@Test
	void theRecordOutlastsTheProgramAndGoesWithTheLaunch() throws Exception {
		Path folder;
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("many 25 0"))) {
			launch.awaitEnd();
			LaunchRecorder recorder = LaunchRecorder.of(launch.launch()).orElseThrow();
			folder = recorder.folder();
			assertEquals(25, RecordReader.read(recorder.recordOf(launch.session().processId().orElseThrow())
					.orElseThrow()).launches());
			assertEquals(1, RecordReader.filesIn(folder).size());
		}
		Wait.until("the folder to go", () -> !Files.exists(folder));
	}

	@Test
	void theSwitchTurnsItOff() throws Exception {
		ILaunchConfigurationWorkingCopy configuration = Runs.standIn("many 25 0");
		Settings.RECORD.set(configuration, false);
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.awaitEnd();
			assertEquals(Optional.empty(), LaunchRecorder.of(launch.launch()));
		}
	}

	@Test
	void onlyTheProgramGetsTheVariablesAndKeepsItsOwn() throws Exception {
		ILaunchConfigurationWorkingCopy configuration = Runs.standIn("everything");
		Settings.ENVIRONMENT.set(configuration, Map.of("LD_PRELOAD", "libm.so.6"));
		try (TestLaunch launch = Runs.toLine(configuration, StandInDriver.source("linked"),
				StandInDriver.line("linked", "first launch"))) {
			ProcessHandle program = ProcessHandle.of(launch.session().processId().orElseThrow()).orElseThrow();
			Path library = LaunchRecorder.of(launch.launch()).orElseThrow().folder().resolve(RecorderLibrary.NAME);
			assertTrue(environment(program).contains("LD_PRELOAD=libm.so.6:" + library + "\0"));
			assertFalse(environment(program.parent().orElseThrow()).contains(RecorderLibrary.NAME));
		}
	}

	@Test
	void whereItCannotBeLoadedTheLaunchGoesOnWithANote(@TempDir Path folder) throws Exception {
		assumeTrue(System.getenv("TMPDIR") == null, "TMPDIR is set, so the temporary folder cannot be changed");
		ILaunchConfigurationWorkingCopy configuration = Runs.standIn("everything");
		String before = System.setProperty("java.io.tmpdir", Files.createDirectory(folder.resolve("a b")).toString());
		try (TestLaunch launch = Runs.toLine(configuration, StandInDriver.source("linked"),
				StandInDriver.line("linked", "first launch"))) {
			assertTrue(Runs.finding(launch, RunFinding.NOT_RECORDED).message().contains("a b"), launch.account());
			assertEquals(Optional.empty(), LaunchRecorder.of(launch.launch()));
		} finally {
			System.setProperty("java.io.tmpdir", before);
		}
	}

	/** The dump is a real one. The record is the stand-in's, of a kernel with the same name. */
	@Test
	void aDumpsFindingNamesTheLaunchInTheRecordBesideIt(@TempDir Path folder) throws Exception {
		Path dump;
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("named stage"))) {
			launch.awaitEnd();
			Path record = SessionRecord.fileOf(launch.session()).orElseThrow();
			Files.copy(record, folder.resolve(record.getFileName()));
			dump = folder.resolve("core_" + launch.session().processId().orElseThrow() + ".nvcudmp.xz");
		}
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.dumpConfiguration("shared_overrun");
		Settings.DUMP.set(configuration, Files.copy(Samples.dump("shared_overrun"), dump).toString());
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();
			Wait.until("the diagnosis", () -> Job.getJobManager().find(SessionDiagnosis.JOBS).length == 0);
			Finding finding = Runs.finding(launch, RunFinding.SHARED_MEMORY_OVERRUN);
			assertTrue(finding.evidence().stream().anyMatch(seen -> seen.startsWith("This was launch 1 of ")
					&& seen.endsWith("linked.c:" + StandInDriver.line("linked", "launch by name") + ".")),
					finding.toString());
			assertEquals(1, ViewDriver.show(LaunchesView.ID).await("Launches: 1.").size());
		}
	}

	private static String environment(ProcessHandle process) throws IOException {
		return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), StandardCharsets.ISO_8859_1);
	}
}
