package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.Stop;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Wait;

/** The other ways to start, with a kernel running. */
class ModesGpuTest {
	@RegisterExtension
	final Scratch scratch = new Scratch();

	@BeforeEach
	void needsGpu() {
		Tools.assumeGpu();
	}

	@Test
	void attachShowsTheStuckKernelAndDisconnectLetsItRun() throws CoreException, IOException {
		Process hang = scratch.start(scratch.folder().resolve("log"), Map.of(), Samples.program("hang").toString());
		Wait.until("the program to spin on its kernel", () -> {
			assertTrue(hang.isAlive(), Files.readString(scratch.folder().resolve("log")));
			// A thread that waits for the GPU burns processor time, far more of it than starting CUDA takes.
			return hang.info().totalCpuDuration().orElseThrow().toSeconds() >= 6;
		});
		try (TestLaunch launch = TestLaunch.start(Launches.attachTo(hang.pid()))) {
			Stop stop = launch.nextStop();
			assertTrue(stop.gpu().isPresent(), stop::toString);
			List<Kernel> kernels = Wait.get(launch.session().queries().kernels());
			assertTrue(kernels.stream().anyMatch(kernel -> kernel.name().contains("waitForFlag")), kernels::toString);
			Launches.disconnect(launch);
			launch.awaitEnd();
			Wait.until("the program to run on", () -> Launches.state(hang.pid()).matches("[SR]"));
		}
	}

	@Test
	void aKernelBreakpointIsHitThroughCudaGdbserver() throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.programConfiguration(Samples.program("blur"));
		Process server = Launches.serve(scratch, configuration, Samples.program("blur"), Map.of());
		stopsInKernel(configuration, Samples.source("blur"), "float value = tile", "blur");
		Wait.until("the server to end", () -> !server.isAlive());
	}

	@Test
	void aKernelBreakpointIsHitInALibraryThatPythonLoads() throws CoreException, IOException {
		stopsInKernel(Launches.python(), Samples.source("kernel_library"), "cells[i] = i * i", "square");
	}

	private static void stopsInKernel(ILaunchConfigurationWorkingCopy configuration, Path source, String line,
			String kernel) throws CoreException, IOException {
		Launches.breakAt(source, line);
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			Stop stop = launch.nextStop();
			Frame top = Launches.stack(launch).get(0);
			String seen = stop + " at " + top;
			assertTrue(stop.gpu().isPresent() && top.function().startsWith(kernel), seen);
			assertEquals(Optional.of(Launches.lineOf(source, line)), top.location().map(SourceLocation::line), seen);
			assertTrue(Launches.value(launch, "i").matches("\\d+"), seen);
		}
	}
}
