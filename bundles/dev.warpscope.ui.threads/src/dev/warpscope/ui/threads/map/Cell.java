package dev.warpscope.ui.threads.map;

import java.util.List;
import java.util.Set;

/**
 * How one block or thread looks: stripes of colour from top to bottom, and shapes over them.
 *
 * @param bands the stripes; none for what is not resident
 * @param marks the shapes
 */
record Cell(List<Band> bands, Set<Mark> marks) {
	static final Cell ABSENT = new Cell(List.of(), Set.of(Mark.ABSENT));
	static final int GREY = 0xA0A6AD;

	/** A stripe's colour as {@code 0xRRGGBB}, and how many threads it stands for. */
	record Band(int colour, long weight) {
	}

	/** The shapes, which tell states apart without colour. */
	enum Mark {
		ABSENT, FAULTED, DIVERGENT, NAN, INFINITE, NO_VALUE;

		private static final int HATCH = 5;
		private static final int THIN_BELOW = 12;

		/** Whether the shape covers a pixel of a cell with that side. */
		boolean covers(int x, int y, int side) {
			// Twice the distances from the centre, which keeps them whole and the shape symmetric.
			int across = Math.abs(2 * x + 1 - side);
			int down = Math.abs(2 * y + 1 - side);
			int far = Math.max(across, down);
			int stroke = side < THIN_BELOW ? 1 : 2;
			boolean inner = far <= side * 2 / 3;
			return switch (this) {
			case ABSENT -> far <= stroke + stroke / 2;
			case FAULTED -> Math.abs(across - down) <= stroke || far >= side - 1;
			case DIVERGENT -> (x + y) % HATCH == 0;
			case NAN -> Math.abs(Math.hypot(across, down) - side / 2.0) <= stroke;
			case INFINITE -> inner && Math.min(across, down) <= stroke;
			case NO_VALUE -> inner && down <= 1;
			};
		}
	}

	static Cell of(int colour, Mark... marks) {
		return new Cell(List.of(new Band(colour, 1)), Set.of(marks));
	}
}
