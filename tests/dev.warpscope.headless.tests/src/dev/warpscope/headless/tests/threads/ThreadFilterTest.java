package dev.warpscope.headless.tests.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import dev.warpscope.core.InputException;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.LineGroup;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Site;
import dev.warpscope.core.threads.ThreadFilter;
import dev.warpscope.core.threads.ThreadStates;

class ThreadFilterTest {
	private static final Grid GRID = RangesTest.grid(new Dim3(2, 2, 1), new Dim3(4, 2, 1));
	private static final SourceLocation HEADER = new SourceLocation("/cuda/include/crt/rt.hpp", 169);
	private static final List<Site> SITES = List.of(
			new Site(Optional.of(new SourceLocation("/src/a.cu", 8)), Optional.empty(), Ranges.of(5)),
			new Site(Optional.of(HEADER), Optional.of(new Site.Caller("sleep",
					List.of(new SourceLocation("/src/a.cu", 20)), false)), Ranges.between(0, 32).minus(Ranges.of(5))));
	private static final ThreadStates STATES = new ThreadStates(Ranges.between(0, 32), Ranges.of(4, 5, 6),
			Map.of("Warp Assert", Ranges.of(5)));

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			''                               | [0..31]
			block 1                          | [8..15, 24..31]
			block:(1, 0) thread=0-1,*        | [8..9, 12..13]
			Block 0,0 thread 0,0 thread 3,1  | [0..0, 7..7]
			line 8                           | [5..5]
			line a.cu:10..20 block(0,0)      | [0..4, 6..7]
			line rt.hpp:169 state divergent  | [4..4, 6..6]
			line b.cu:8                      | []
			state faulted                    | [5..5]
			state active block 0,0           | [0..3, 7..7]
			block 9999999999                 | []
			""")
	void selects(String text, String expected) throws InputException {
		assertEquals(expected, ThreadFilter.parse(text).select(GRID, SITES, STATES).toString());
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', value = {"warp 3|warp", "block 3-1|3-1", "thread 1,2,3,4|1,2,3,4", "line x|x",
			"state asleep|asleep", "block (1|(1", "(3)|(3)"})
	void namesTheWrongWord(String text, String word) {
		String message = assertThrows(InputException.class, () -> ThreadFilter.parse(text)).getMessage();
		assertTrue(message.startsWith("“" + word + "”"), message);
	}

	@Test
	void anyTextIsAFilterOrAClearError() {
		String[] words = {"block", "thread", "line", "state", " ", " ", ":", "(", ")", ",", "-", "*", "1", "07", "\n",
				"99999999999", "active", "a.cu", "é"};
		Random random = new Random(3);
		for (int round = 0; round < 10 * RangesTest.ROUNDS; round++) {
			String text = random.ints(random.nextInt(7), 0, words.length).mapToObj(i -> words[i])
					.collect(Collectors.joining());
			try {
				assertTrue(ThreadFilter.parse(text).select(GRID, SITES, STATES).minus(STATES.resident()).isEmpty());
			} catch (InputException e) {
				assertTrue(e.getMessage().contains("is not a"), e.getMessage());
			}
		}
	}

	@Test
	void groupsPutTheOddOnesFirstAndToolkitCodeUnderItsCaller() {
		assertEquals(List.of("a.cu:8 1 true", "a.cu:20 31 false"),
				LineGroup.of(SITES).stream().map(group -> group.place() + " " + group.size() + " " + group.odd())
						.toList());
	}

	@Test
	void callersThatDisagreeAreNotGuessedAt() {
		Site.Caller both = new Site.Caller("sleep",
				List.of(new SourceLocation("a.cu", 1), new SourceLocation("a.cu", 2)), true);
		assertEquals(Optional.of(HEADER), new Site(Optional.of(HEADER), Optional.of(both), Ranges.of(1)).line());
	}
}
