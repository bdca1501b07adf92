package dev.warpscope.headless.tests.base;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import java.util.Random;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.Kernel;

class Dim3Test {
	private static final Dim3 LARGEST_GRID = new Dim3(Integer.MAX_VALUE, 65_535, 65_535);

	@Test
	void readsShortFormsAndSpaces() {
		assertEquals(Optional.of(new Dim3(7, 0, 0)), Dim3.parse("7"));
		assertEquals(Optional.of(new Dim3(1, 2, 0)), Dim3.parse("(1,2)"));
		assertEquals(Optional.of(new Dim3(1, 2, 3)), Dim3.parse(" ( 1, 2 ,3 ) "));
	}

	@ParameterizedTest
	@ValueSource(strings = {"", "()", "(", "(1,2", "1,", "1,2,3,4", "-1", "invalid", "2147483648", "1 2"})
	void refusesWhatIsNoIndex(String text) {
		assertEquals(Optional.empty(), Dim3.parse(text));
	}

	@Test
	void refusesNegativeComponents() {
		assertThrows(IllegalArgumentException.class, () -> new Dim3(0, -1, 0));
	}

	@Test
	void countsTheLargestGridWithoutOverflow() {
		assertEquals(new Dim3(Integer.MAX_VALUE - 1, 65_534, 65_534), LARGEST_GRID.last());
		assertFalse(LARGEST_GRID.contains(LARGEST_GRID));
		assertEquals(Long.MAX_VALUE, new Kernel(0, 0, "k", LARGEST_GRID, new Dim3(1024, 1, 1), "").threadCount());
	}

	@Test
	void positionsIndexesTextAndOrderAgree() {
		Random random = new Random(1);
		for (int i = 0; i < 2000 * Integer.getInteger("warpscope.fuzz", 1); i++) {
			Dim3 size = i % 2 == 0 ? LARGEST_GRID
					: new Dim3(1 + random.nextInt(9), 1 + random.nextInt(9), 1 + random.nextInt(9));
			long first = random.nextLong(size.volume());
			long second = random.nextLong(size.volume());
			Dim3 index = size.indexAt(first);
			assertTrue(size.contains(index));
			assertEquals(first, size.positionOf(index));
			assertEquals(Optional.of(index), Dim3.parse(index.toString()));
			assertEquals(Long.compare(first, second), Integer.signum(index.compareTo(size.indexAt(second))));
		}
	}
}
