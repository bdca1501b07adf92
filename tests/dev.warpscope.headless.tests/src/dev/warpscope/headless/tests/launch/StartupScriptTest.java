package dev.warpscope.headless.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;

import dev.warpscope.core.InputException;
import dev.warpscope.debug.launch.StartupScript;

class StartupScriptTest {
	@Test
	void aBlockIsOneCommandAndPythonKeepsItsIndentation() throws InputException {
		assertEquals(
				List.of(List.of("iffy"), List.of("define a", "if(1)", "b", "end", "end"),
						List.of("python", "if x:", "  # kept", "end"), List.of("python print(1)")),
				StartupScript.split("# note\r\niffy\n\ndefine a\n if(1)\n b\n end\nend\n"
						+ "python\nif x:\n  # kept\nend\npython print(1)"));
	}

	@Test
	void aBlockWithoutAnEndIsNamed() {
		String message = assertThrows(InputException.class, () -> StartupScript.split("break a\ncommands\nbt"))
				.getMessage();
		assertTrue(message.contains("\"commands\""), message);
	}

	@Test
	void wellFormedScriptsComeBackAsTheyWereMade() throws InputException {
		Random random = new Random(2);
		for (int round = 0; round < 200 * Integer.getInteger("warpscope.fuzz", 1); round++) {
			List<List<String>> made = Stream.generate(() -> command(random, 3)).limit(4).toList();
			assertEquals(made,
					StartupScript.split(made.stream().flatMap(List::stream).collect(Collectors.joining("\n"))));
		}
	}

	private static List<String> command(Random random, int depth) {
		if (depth == 0 || random.nextBoolean()) {
			return List.of("print " + random.nextInt());
		}
		List<String> lines = new ArrayList<>();
		lines.add(List.of("if 1", "while 0", "define x", "commands 2").get(random.nextInt(4)));
		Stream.generate(() -> command(random, depth - 1)).limit(random.nextInt(3)).forEach(lines::addAll);
		lines.add("end");
		return lines;
	}
}
