package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import dev.warpscope.analysis.preflight.PreflightFinding;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.finding.Severity;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.ActiveSession;

/** Jobs of many processes, with real launchers and debuggers, on the stand-in driver. */
class RanksTest {
	private static final String VIEW = IDebugUIConstants.ID_DEBUG_VIEW;
	private static final String RESUME = "org.eclipse.debug.ui.commands.Resume";
	private static final String SUSPEND = "org.eclipse.debug.ui.commands.Suspend";
	private static final String TERMINATE = "org.eclipse.debug.ui.commands.Terminate";
	private static final String WHY_STUCK = "dev.warpscope.ui.diagnostics.whyStuck";

	@RegisterExtension
	final Scratch scratch = new Scratch();
	private final RankScripts scripts = new RankScripts(scratch);

	@Test
	void aBreakpointIsHitInRank2Of4() throws CoreException, IOException {
		RankScripts.breakAt("only in rank 2");
		try (TestJob job = new TestJob(RankScripts.mpirun(4, "wait"))) {
			TestLaunch second = job.rank(2);
			assertEquals(Stop.Reason.BREAKPOINT, second.nextStop().reason());
			assertEquals("2", Launches.value(second, "rank"));
			List.of(0, 1, 3).forEach(rank -> Launches.programOutput(job.launcher(), "rank " + rank + " has launched"));

			Trees.awaitSelection("main() at rank.c:" + StandInDriver.line("rank", "only in rank 2"));
			assertEquals(Optional.of(second.session()), Workbench.call(() -> ActiveSession.in(Workbench.window())));
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Running)", "Rank 2 (Suspended)", "Rank 3 (Running)");
			assertEquals(1, Trees.rows(VIEW).stream().filter(row -> row.contains("[CUDA Debug]")).count());

			job.run("main() at rank.c", "org.eclipse.debug.ui.commands.StepOver");
			assertEquals(Stop.Reason.STEP, second.nextStop().reason());
			Trees.awaitSelection("main() at rank.c:" + (StandInDriver.line("rank", "only in rank 2") + 2));
			Trees.awaitRow(IDebugUIConstants.ID_VARIABLE_VIEW, "rank | int | 2");
			Workbench.screenshot("ranks-breakpoint");
			job.run("Rank 2", RESUME);
			job.awaitLaunched(4);
			assertEquals(List.of(), job.findings());
		}
	}

	@Test
	void suspendResumeAndTerminateActOnOneRankOrOnAll() throws CoreException, IOException {
		try (TestJob job = new TestJob(scripts.script(3, "wait"))) {
			job.awaitLaunched(3);
			job.run("Rank 1", SUSPEND);
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Suspended)", "Rank 2 (Running)");
			job.run("[CUDA Debug]", SUSPEND);
			job.awaitRanks("Rank 0 (Suspended)", "Rank 1 (Suspended)", "Rank 2 (Suspended)");
			assertEquals(Optional.empty(), job.launcher().session().stop());
			job.run("[CUDA Debug]", RESUME);
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Running)", "Rank 2 (Running)");

			job.run("Rank 0", TERMINATE);
			job.awaitRanks("<terminated>Rank 0", "Rank 1 (Running)", "Rank 2 (Running)");
			assertEquals("", Launches.state(job.ranks().get(0).member().id()));
			job.run("[CUDA Debug]", TERMINATE);
			job.awaitRanks("<terminated>Rank 0", "<terminated>Rank 1", "<terminated>Rank 2");
			Trees.awaitRow(VIEW, "<terminated>job.sh");
			assertEquals(List.of(), job.findings());
		}
	}

	@Test
	void onlyTheChosenRanksGetADebuggerAndTheJobEndsQuietly() throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = RankScripts.mpirun(4, "end");
		Settings.RANKS.set(configuration, "3");
		RankScripts.breakAt("first launch");
		try (TestJob job = new TestJob(configuration)) {
			TestLaunch third = job.rank(3);
			third.nextStop();
			job.awaitLaunched(3);
			assertEquals(List.of("rank 3"), job.debugged());
			Launches.resume(third);
			job.launcher().awaitEnd();
			Launches.programOutput(job.launcher(), "rank 3 has launched");
			assertEquals(List.of(), job.findings());
		}
	}

	@Test
	void aCrashIsTaggedWithItsRankAndTheLaunchersKillIsExplained() throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = RankScripts.mpirun(3, "crash");
		Settings.RANKS.set(configuration, "1-2");
		try (TestJob job = new TestJob(configuration)) {
			Finding crash = job.finding(RunFinding.NULL_POINTER, Severity.ERROR);
			assertEquals(List.of(2), crash.facts().ranks());
			assertEquals(StandInDriver.line("rank", "crashes"), crash.location().orElseThrow().line());
			job.awaitLaunched(3);

			job.rank(1).launch().terminate();
			Finding killed = job.finding(RunFinding.RANK_KILLED, Severity.ERROR);
			assertEquals(List.of(2), killed.facts().ranks());
			assertTrue(killed.evidence().toString().contains("1"), killed::toString);
			job.launcher().awaitEnd();
			Workbench.screenshot("ranks-killed");
		}
	}

	@Test
	void aStoppedRankThatIsToldToEndSaysSoBeforeItIsResumed() throws CoreException, IOException {
		RankScripts.breakAt("first launch");
		try (TestJob job = new TestJob(scripts.script(1, "wait"))) {
			job.rank(0).nextStop();
			ProcessHandle.of(job.ranks().get(0).member().id()).orElseThrow().destroy();
			assertTrue(job.finding(RunFinding.RANK_KILLED, Severity.WARNING).message().contains("SIGTERM"));
			Launches.resume(job.rank(0));
			job.launcher().awaitEnd();
		}
	}

	@Test
	void whyIsItStuckNamesTheOddRank() throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = RankScripts.mpirun(5, "odd");
		Settings.RANKS.set(configuration, "0-3");
		try (TestJob job = new TestJob(configuration)) {
			job.awaitLaunched(5);
			job.run("[CUDA Debug]", WHY_STUCK);
			Finding odd = job.finding(RunFinding.ODD_RANK, Severity.WARNING);
			int line = StandInDriver.line("rank", "awaits input");
			assertEquals(List.of(2), odd.facts().ranks());
			assertEquals(line, odd.location().orElseThrow().line());
			assertTrue(odd.message()
					.matches("Rank 2 is in .*await_input.*, while ranks 0-1, 3 are in .*await_the_others.*"),
					odd::message);
			assertTrue(odd.evidence().get(2).endsWith("rank 4"), odd::toString);
			Trees.awaitSelection("await_input() at rank.c:" + line);
			Workbench.screenshot("ranks-stuck");
		}
	}

	@Test
	void ranksOfPythonAreComparedByTheirScriptsLines() throws CoreException, IOException {
		TestJob.onPath("python3");
		Path script = Files.writeString(scratch.folder().resolve("my job.py"), """
				#!/usr/bin/env python3
				import ctypes, os, subprocess, sys, time
				def load(): time.sleep(1000)
				def reduce(): time.sleep(1000)
				if "RANK" not in os.environ:
				    ranks = [subprocess.Popen([sys.executable] + sys.argv, env=dict(os.environ, RANK=str(rank)),
				                              start_new_session=True) for rank in range(3)]
				    sys.exit(max(rank.wait() for rank in ranks))
				ctypes.CDLL(sys.argv[1]).cuInit(0)
				os.write(1, b"rank %d has launched\\n" % int(os.environ["RANK"]))
				load() if os.environ["RANK"] == "1" else reduce()
				""");
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.programConfiguration(script);
		Settings.ARGUMENTS.set(configuration, '"' + StandInDriver.driver().toString() + '"');
		try (TestJob job = new TestJob(configuration)) {
			job.awaitLaunched(3);
			job.run("Rank 0", WHY_STUCK);
			assertEquals("Rank 1 is in load at my job.py:3, while ranks 0, 2 are in reduce at my job.py:4.",
					job.finding(RunFinding.ODD_RANK, Severity.WARNING).message());
		}
	}

	@Test
	void theRanksProgramIsCheckedOnceForItsBuild() throws CoreException, IOException {
		Path optimised = Samples.build(Samples.source("kernel_library"), "-g", "-arch=sm_90",
				StandInDriver.source("rank").toString(), "-Xlinker=" + StandInDriver.driver(),
				"-Xlinker=--disable-new-dtags,-rpath," + StandInDriver.driver().getParent());
		try (TestJob job = new TestJob(TestJob.mpirun(2, optimised, "wait"))) {
			job.awaitLaunched(2);
			Finding build = job.finding(PreflightFinding.NO_DEVICE_DEBUG_INFO, Severity.WARNING);
			assertTrue(build.message().contains(optimised.getFileName().toString()), build::message);
			assertEquals(1, job.findings().stream().filter(found -> found.id() == build.id()).count());
		}
	}

	@Test
	void terminateDuringTheStartLeavesNoProcess() throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = scripts.scriptOf(
				"setsid sleep 1000 &\n" + RankScripts.ranks(4, "wait"));
		Settings.RANKS.set(configuration, "0-1");
		try (TestJob job = new TestJob(configuration)) {
			job.rank(0);
			job.launcher().launch().terminate();
			job.until("every process to end",
					() -> job.processes().isEmpty() && job.launcher().launch().isTerminated());
			assertEquals(List.of(), job.findings());
		}
	}

	@Test
	void aRankThatCannotBeDebuggedRunsOnAndIsReported() throws CoreException, IOException {
		Path copy = Files.copy(RankScripts.program(), scratch.folder().resolve("gone"),
				StandardCopyOption.COPY_ATTRIBUTES);
		try (TestJob job = new TestJob(
				scripts.scriptOf("exec 3<" + copy + "\nrm " + copy + "\nRANK=0 /proc/self/fd/3 end\necho over"))) {
			Launches.programOutput(job.launcher(), "rank 0 has launched");
			assertEquals(List.of(0), job.finding(RunFinding.RANK_NOT_DEBUGGED, Severity.WARNING).facts().ranks());
			job.launcher().awaitEnd();
		}
	}

	@Test
	void theLaunchedProcessIsNoRankEvenBehindAScript() throws CoreException, IOException {
		RankScripts.breakAt("first launch");
		ILaunchConfigurationWorkingCopy configuration = scripts.scriptOf(
				"RANK=2 exec " + RankScripts.program() + " \"$1\"");
		Settings.ARGUMENTS.set(configuration, "end");
		try (TestJob job = new TestJob(configuration)) {
			assertEquals(Stop.Reason.BREAKPOINT, job.launcher().nextStop().reason());
			Launches.resume(job.launcher());
			job.launcher().awaitEnd();
			assertEquals(List.of(), job.ranks());
			assertEquals(Optional.empty(), job.launcher().session().group());
		}
	}

	@Test
	void aDisconnectedJobRunsOn() throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = scripts.scriptOf(
				"trap '' HUP\n" + RankScripts.ranks(1, "wait"));
		Settings.RANKS.set(configuration, "none");
		TestJob job = new TestJob(configuration);
		try {
			job.awaitLaunched(1);
			assertEquals(List.of(), job.ranks());
			Launches.disconnect(job.launcher());
			job.until("the debugger to end", job.launcher().session()::isEnded);
			Wait.until("the job's thread to end", () -> Thread.getAllStackTraces().keySet().stream()
					.noneMatch(thread -> "Warpscope processes".equals(thread.getName())));
			assertEquals(2, job.processes().size());
		} finally {
			job.processes().forEach(ProcessHandle::destroyForcibly);
		}
	}

	@Test
	void aBadChoiceOfRanksFailsTheLaunch() throws CoreException {
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.programConfiguration(RankScripts.program());
		Settings.RANKS.set(configuration, "3-1");
		assertTrue(Launches.failure(configuration).contains("\"3-1\" is no choice of ranks"));
	}
}
