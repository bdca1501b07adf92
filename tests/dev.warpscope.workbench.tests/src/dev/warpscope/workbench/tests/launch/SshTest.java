package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Wait;

/** The command prefix, with the real ssh. */
class SshTest {
	@RegisterExtension
	final Scratch scratch = new Scratch();

	private SshServer ssh;
	private ILaunchConfigurationWorkingCopy configuration;

	@BeforeEach
	void startServer() throws CoreException, IOException {
		ssh = SshServer.start(scratch);
		configuration = Launches.reporter();
		Settings.COMMAND_PREFIX.set(configuration, ssh.prefix());
		Settings.DEBUGGER.set(configuration, Tools.debugger().toString());
	}

	@Test
	void awkwardTextArrivesWhole() throws CoreException, IOException {
		Launches.assertTextArrivesWhole(scratch, configuration);
	}

	@Test
	void theProgramHasItsOwnStreamsAndGoesWithTheLaunch() throws CoreException {
		Settings.ENVIRONMENT.set(configuration, Map.of("REPORTER_WAITS", "1", "REPORTER_READS", "1"));
		Settings.STOP_AT_MAIN.set(configuration, false);
		List<ProcessHandle> farSide;
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			String output = Launches.programOutput(launch, "reported");
			assertTrue(output.contains("input <-1>\n*stopped,reason"), output);
			assertEquals(Stop.Reason.SUSPEND, Wait.get(launch.session().suspend()).reason());
			Launches.resume(launch);
			farSide = ssh.farSide();
		}
		awaitGone(farSide);
	}

	@Test
	void aLostConnectionGivesOneMessageAndEvenAHungDebuggerGoes() throws CoreException {
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();
			List<ProcessHandle> farSide = ssh.farSide();
			Tools.run(List.of("sh", "-c", "kill -STOP " + named(farSide, "cuda-gdb").findFirst().orElseThrow().pid()));
			named(farSide, "sshd").forEach(ProcessHandle::destroyForcibly);
			launch.awaitEnd();
			awaitGone(farSide);
			Wait.until("a finding", () -> !launch.findings().isEmpty());
			assertEquals(List.of("connection-lost"), Launches.findings(launch));
		}
	}

	@Test
	void opensADumpThere() throws CoreException, IOException {
		Settings.MODE.set(configuration, Mode.DUMP);
		Settings.DUMP.set(configuration, Samples.dump("host_pointer").toString());
		String packed = Launches.failure(configuration);
		assertTrue(packed.contains("Unpack it there"), packed);
		Settings.DUMP.set(configuration, scratch.awkwardCopy(Samples.unpackedDump("host_pointer")).toString());
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			assertTrue(launch.nextStop().gpu().isPresent());
		}
	}

	@Test
	void saysWhetherThePrefixOrTheDebuggerFailed() throws CoreException, IOException {
		Settings.DEBUGGER.set(configuration, "/no/such/cuda-gdb");
		String debugger = Launches.failure(configuration);
		assertTrue(debugger.contains("/no/such/cuda-gdb was not found behind"), debugger);
		Settings.COMMAND_PREFIX.set(configuration, ssh.prefix().replaceFirst("ssh", "ssh -n"));
		String noInput = Launches.failure(configuration);
		assertTrue(noInput.contains("standard input"), noInput);
		Settings.COMMAND_PREFIX.set(configuration, ssh.prefix());
		Files.delete(ssh.clientConfig().resolveSibling("user.pub"));
		String refused = Launches.failure(configuration);
		assertTrue(refused.contains("command prefix") && refused.contains("Permission denied"), refused);
	}

	private static Stream<ProcessHandle> named(List<ProcessHandle> processes, String name) {
		return processes.stream().filter(each -> new File(each.info().command().orElse("")).getName().startsWith(name));
	}

	private static void awaitGone(List<ProcessHandle> farSide) {
		assertTrue(farSide.size() >= 3, "sshd, the debugger and the program: " + farSide);
		Wait.until("the far side to be empty",
				() -> farSide.stream().allMatch(each -> Launches.state(each.pid()).isEmpty()));
	}
}
