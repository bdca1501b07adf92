package dev.warpscope.tests.support;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

import dev.warpscope.core.process.Machine;
import dev.warpscope.core.process.Probes;
import dev.warpscope.core.process.Shell;
import dev.warpscope.core.process.ToolResult;
import dev.warpscope.core.toolkit.DebuggerBanner;
import dev.warpscope.core.toolkit.DebuggerQuirk;
import dev.warpscope.core.toolkit.Toolkit;
import dev.warpscope.core.toolkit.ToolkitFinder;
import dev.warpscope.gdb.mi.BareDebugger;
import dev.warpscope.gdb.mi.MiCommand;

/** The real tools that tests drive. A missing cuda-gdb or nvcc fails a test; a missing GPU skips it. */
public final class Tools {
	private static final Duration LIMIT = Duration.ofMinutes(5);
	private static final boolean HAS_GPU = Machine.LOCAL.run(List.of("nvidia-smi", "-L"), LIMIT).output()
			.contains("GPU 0");

	private Tools() {
	}

	public static Toolkit toolkit() {
		return ToolkitFinder.system().find("");
	}

	public static Path debugger() {
		return toolkit().debugger().orElseThrow(() -> new AssertionError("cuda-gdb is not installed"));
	}

	/** Whether the installed cuda-gdb is of a release that is known to have a quirk. */
	public static boolean debuggerHas(DebuggerQuirk quirk) {
		return quirk.affects(DebuggerBanner.ask(new Probes(Machine.LOCAL, LIMIT, () -> false), debugger().toString(),
				Map.of()).release().orElseThrow());
	}

	/** The words with which a wrapper script passes its arguments on to the real debugger. */
	public static String debuggerCall() {
		return Shell.quote(debugger().toString()) + " \"$@\"";
	}

	public static Path tool(String name) {
		return toolkit().tool(name).orElseThrow(() -> new AssertionError(name + " is not installed"));
	}

	public static boolean hasGpu() {
		return HAS_GPU;
	}

	/** Skips the test, with the reason, on a machine without a GPU. */
	public static void assumeGpu() {
		assumeTrue(HAS_GPU, "needs an NVIDIA GPU, and nvidia-smi lists none");
	}

	/** Runs a command that must succeed, and returns its standard output. */
	public static String run(List<String> command) {
		ToolResult result = Machine.LOCAL.run(command, LIMIT);
		assertTrue(result.succeeded(), () -> command + " failed: " + result);
		return result.output();
	}

	/** A cuda-gdb with the named sample's dump open. */
	public static BareDebugger openDump(String sample) throws IOException {
		BareDebugger debugger = new BareDebugger(debugger().toString(), toolkit().environment(), LIMIT);
		Wait.get(debugger.send(MiCommand.console("target cudacore " + Samples.unpackedDump(sample))));
		return debugger;
	}
}
