package dev.warpscope.workbench.tests.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import dev.warpscope.project.errors.BuildMessage;

class BuildMessageTest {
	static Stream<Arguments> messages() {
		return Stream.of(
				Arguments.of("/a (1)/ü b.cu(12): error: no (3): error: x", new BuildMessage.Line("/a (1)/ü b.cu", 12)),
				Arguments.of("k.cu(7): catastrophic error: cannot open", new BuildMessage.Line("k.cu", 7)),
				Arguments.of("ptxas k.ptx, line 9; error   : Unknown", new BuildMessage.Line("k.ptx", 9)),
				Arguments.of("ptxas /tmp/tmpxft_000053e8_00000000-6_d.compute_90.ptx, line 30; error   : Bad '.x'",
						new BuildMessage.Assembly(".x", "d")),
				Arguments.of("ptxas fatal   : Unresolved extern function '_ZN1n1fEi'",
						new BuildMessage.Symbol("f", true, "")),
				Arguments.of("ptxas warning : Value of minnctapersm for entry _Z1k4Span is out of range.",
						new BuildMessage.Symbol("k", false, "")),
				Arguments.of("nvlink error   : Multiple definition of 'v' in 'out/b.cu.o', first defined in 'a.o'",
						new BuildMessage.Symbol("v", false, "b")),
				Arguments.of("nvcc fatal   : Unsupported gpu architecture 'sm_20'", new BuildMessage.Nowhere()));
	}

	@ParameterizedTest
	@MethodSource("messages")
	void findsThePlace(String line, BuildMessage.Place place) {
		assertEquals(Optional.of(place), BuildMessage.parse(line).map(BuildMessage::place));
	}

	@ParameterizedTest
	@ValueSource(strings = {"", "a.cu:1:10: fatal error: nope.h: No such file", "ptxas info    : Used 8 registers",
			"nvcc -G -c error.cu", "1 error detected in the compilation of \"b.cu\"."})
	void leavesOtherLinesAlone(String line) {
		assertEquals(Optional.empty(), BuildMessage.parse(line));
	}

	@Test
	void aDamagedLineGivesOnlyTextThatItHolds() {
		List<String> lines = messages().map(row -> (String) row.get()[0]).toList();
		Random random = new Random(6);
		for (int round = 0; round < 2000 * Integer.getInteger("warpscope.fuzz", 1); round++) {
			StringBuilder damaged = new StringBuilder(lines.get(random.nextInt(lines.size())));
			int at = random.nextInt(damaged.length());
			damaged.replace(at, at + random.nextInt(4), "" + random.nextLong(1L << random.nextInt(60)));
			BuildMessage.Place place = BuildMessage.parse(damaged.toString()).map(BuildMessage::place).orElse(null);
			assertTrue(!(place instanceof BuildMessage.Symbol symbol) || damaged.indexOf(symbol.name()) >= 0);
			assertTrue(!(place instanceof BuildMessage.Line line) || damaged.indexOf(line.file()) >= 0);
		}
	}
}
