package dev.warpscope.workbench.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.tests.support.Checkout;

/** Kernel stops and steps without a GPU, against what {@link KernelGpuTest} recorded on one. */
class KernelReplayTest {
	@TempDir
	Path folder;

	@Test
	void blur() throws Exception {
		Replay replay = new Replay(Checkout.fixture("recordings/blur.mi"));
		try (StandInDebugger debugger = new StandInDebugger(folder, replay)) {
			KernelScenarios.blur(debugger::start, text -> { });
		} finally {
			assertEquals(List.of(), replay.unanswered());
		}
	}

	@Test
	void inlined() throws Exception {
		Replay replay = new Replay(Checkout.fixture("recordings/inlined.mi"));
		try (StandInDebugger debugger = new StandInDebugger(folder, replay)) {
			KernelScenarios.inlined(debugger::start, text -> { });
		} finally {
			assertEquals(List.of(), replay.unanswered());
		}
	}
}
