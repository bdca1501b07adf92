package dev.warpscope.headless.tests.array;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.toolkit.DebuggerQuirk;
import dev.warpscope.gdb.data.FrameReader;
import dev.warpscope.gdb.data.ShadowVariables;
import dev.warpscope.gdb.mi.BareDebugger;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.Tools;

/** The host's stand-ins for device variables are told from its own, however the program was built. */
class ShadowVariablesTest {
	private static final Path SOURCE = Samples.source("device_variables");

	@ParameterizedTest
	@ValueSource(strings = { "-G", "-O2", "-rdc=true", "-Xcompiler=-fno-pie,-no-pie" })
	void inAProgram(String flag) throws IOException {
		check(Samples.build(SOURCE, "-g", flag, "-arch=sm_90"), "att");
	}

	@Test
	void withIntelsNotation() throws IOException {
		check(Samples.build(SOURCE, "-g", "-Xcompiler=-fno-pie,-no-pie", "-arch=sm_90"), "intel");
	}

	@Test
	void inASharedLibraryThatExportsThem(@TempDir Path folder) throws IOException {
		Path library = Samples.build(SOURCE, "-g", "-DLIBRARY", "-rdc=true", "-shared", "-Xcompiler=-fPIC",
				"-arch=sm_90");
		Path main = Files.writeString(folder.resolve("main.c"), "int hiding(int); int main() { return hiding(0); }");
		Path program = folder.resolve("main");
		Tools.run(List.of("gcc", main.toString(), library.toString(), "-o", program.toString()));
		check(program, "att");
	}

	private static void check(Path program, String notation) throws IOException {
		try (BareDebugger debugger = HostValuesTest.runUntilStop(program, "set disassembly-flavor " + notation,
				"set breakpoint pending on", "break hiding")) {
			FrameReader frame = new FrameReader(debugger, new HostThreadId(1).frame(0), () -> false);
			ShadowVariables shadows = new ShadowVariables();
			// Before release 13, cuda-gdb knows such a variable without its namespace, unless -rdc exports it.
			String sun = Tools.debuggerHas(DebuggerQuirk.IGNORES_NAMESPACES) && frame.typeIfAny("sun").isPresent()
					? "sun" : "physics::sun";
			Map.of("::counter", "::counter", "calls + weights[1]", "weights", "(corner).x", "corner",
					sun + ".mass", sun).forEach((expression, name) -> assertEquals(Optional.of(name),
							shadows.firstIn(frame, expression), expression));
			for (String own : List.of("counter", "calls", "histogram[counter]", "moon.cells", "(&moon)->weights",
					"absent", "1e3f")) {
				assertEquals(Optional.empty(), shadows.firstIn(frame, own), own);
			}
		}
	}
}
