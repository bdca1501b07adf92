package dev.warpscope.headless.tests.base;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import dev.warpscope.core.process.Machine;
import dev.warpscope.core.process.Shell;
import dev.warpscope.core.process.ToolResult;
import dev.warpscope.core.process.ToolResult.Outcome;
import dev.warpscope.tests.support.Wait;

class MachineTest {
	private static final Duration LIMIT = Duration.ofMinutes(1);
	private static final String ALPHABET = "ab1 \t\n'\"\\$`*?~#;&|<>(){}[]!=%-";

	/** This machine, a prefix that passes its arguments on as docker does, and one that joins them as ssh does. */
	static List<Machine> machines() {
		return List.of(Machine.LOCAL, new Machine(List.of("env")),
				new Machine(List.of("sh", "-c", "exec sh -c \"$*\"", "ssh")));
	}

	@ParameterizedTest
	@MethodSource("machines")
	void argumentsArriveUnchanged(Machine machine) {
		Random random = new Random(2);
		for (int round = 0; round < Integer.getInteger("warpscope.fuzz", 1); round++) {
			List<String> words = new ArrayList<>();
			for (int i = 0; i < 300; i++) {
				words.add(random.ints(random.nextInt(8), 0, ALPHABET.length())
						.mapToObj(at -> ALPHABET.substring(at, at + 1)).collect(Collectors.joining()));
			}
			List<String> command = new ArrayList<>(List.of("printf", "%s/"));
			command.addAll(words);
			assertEquals(String.join("/", words) + "/", machine.run(command, LIMIT).output());
		}
	}

	@ParameterizedTest
	@MethodSource("machines")
	void passesEnvironmentAndKeepsStreamsAndExitCodeApart(Machine machine) {
		assertEquals(new ToolResult(Outcome.EXITED, 3, "a 'b' $c", "bad\n"),
				machine.run(List.of("sh", "-c", "printf %s \"$VALUE\"; echo bad >&2; exit 3"),
						Map.of("VALUE", "a 'b' $c"), LIMIT, () -> false));
	}

	@ParameterizedTest
	@MethodSource("machines")
	void runsAProgramWhosePathHasAnEqualsSign(Machine machine, @TempDir Path folder) throws IOException {
		Path program = Files.writeString(Files.createDirectory(folder.resolve("arch=sm_90")).resolve("tool"),
				"#!/bin/sh\necho ran\n");
		assertTrue(program.toFile().setExecutable(true));
		assertEquals("ran\n", machine.run(List.of(program.toString()), LIMIT).output());
	}

	@ParameterizedTest
	@MethodSource("machines")
	void aMissingToolDidNotStart(Machine machine) {
		ToolResult result = machine.run(List.of("no-such-cuda-tool"), LIMIT);
		assertEquals(Outcome.NOT_STARTED, result.outcome());
		assertTrue(result.errors().contains("no-such-cuda-tool"), result.errors());
	}

	@Test
	void aToolThatReadsGetsAnEndOfInputAndMuchOutputIsKept() {
		assertEquals(1 << 20, Machine.LOCAL.run(List.of("sh", "-c", "cat; head -c 1048576 /dev/zero"), LIMIT).output()
				.length());
	}

	@Test
	void aToolPastItsLimitIsEnded() {
		assertEquals(Outcome.TIMED_OUT, Machine.LOCAL.run(List.of("sleep", "600"), Duration.ofMillis(50)).outcome());
	}

	@Test
	void cancellingEndsTheToolsChildrenToo(@TempDir Path folder) throws IOException {
		Path pid = folder.resolve("pid");
		ToolResult result = Machine.LOCAL.run(
				List.of("sh", "-c", "sleep 600 & echo $! >" + Shell.quote(pid.toString()) + "; wait"), Map.of(), LIMIT,
				() -> pid.toFile().length() > 0);
		assertEquals(Outcome.CANCELLED, result.outcome());
		long child = Long.parseLong(Files.readString(pid).strip());
		Wait.until("the child to end", () -> ProcessHandle.of(child).flatMap(left -> left.info().command()).isEmpty());
	}

	@Test
	void quotesOnlyWhatNeedsIt() {
		assertEquals("nvcc -G '' 'a b' 'A=b' 'it'\\''s'", Shell.join(List.of("nvcc", "-G", "", "a b", "A=b", "it's")));
	}
}
