package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;

/** Configurations that start the ranks of {@code rank.c}, on the stand-in driver. */
record RankScripts(Scratch scratch) {
	static Path program() {
		return StandInDriver.linked("rank");
	}

	static void breakAt(String comment) throws CoreException {
		Breakpoints.atLine(StandInDriver.source("rank"), StandInDriver.line("rank", comment), "");
	}

	static ILaunchConfigurationWorkingCopy mpirun(int ranks, String what) throws CoreException {
		return TestJob.mpirun(ranks, program(), what);
	}

	ILaunchConfigurationWorkingCopy script(int ranks, String what) throws CoreException, IOException {
		return scriptOf(ranks(ranks, what));
	}

	static String ranks(int count, String what) {
		return IntStream.range(0, count).mapToObj(rank -> "RANK=" + rank + " " + program() + " " + what + " &\n")
				.collect(Collectors.joining()) + "wait";
	}

	ILaunchConfigurationWorkingCopy scriptOf(String commands) throws CoreException, IOException {
		Path script = Files.writeString(scratch.folder().resolve("job.sh"), "#!/usr/bin/env sh\n" + commands + "\n");
		assertTrue(script.toFile().setExecutable(true));
		return TestLaunch.programConfiguration(script);
	}
}
