package dev.warpscope.ui.threads.map;

import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;

import dev.warpscope.core.model.Dim3;

/**
 * Where the cells of one slice lie. A slice that is a single line is wrapped into rows.
 *
 * @param size the whole grid or block
 * @param columns the cells in a row
 * @param pitch the pixels from one cell to the next
 */
record Tiling(Dim3 size, int columns, int pitch) {
	static final int SMALLEST = 4;
	static final int LARGEST = 64;

	private static final int SMALLEST_FIT = 9;
	private static final int LARGEST_FIT = 30;

	/** Rows of a wrapped line have the given length, or else the largest power of two that fits the width. */
	static Tiling of(Dim3 size, int pitch, int width, OptionalInt rowLength) {
		int wrapped = rowLength.orElse(Integer.highestOneBit(Math.max(1, width / pitch)));
		return new Tiling(size, size.y() > 1 ? size.x() : Math.min(size.x(), wrapped), pitch);
	}

	/** The largest cells with which the whole slice is in sight, but never cells too small to read. */
	static Tiling fit(Dim3 size, int width, int height, OptionalInt rowLength) {
		return IntStream.iterate(LARGEST_FIT, pitch -> pitch > SMALLEST_FIT, pitch -> pitch - 1)
				.mapToObj(pitch -> of(size, pitch, width, rowLength))
				.filter(tiling -> tiling.columns <= width / tiling.pitch && tiling.rows() <= height / tiling.pitch)
				.findFirst().orElseGet(() -> of(size, SMALLEST_FIT, width, rowLength));
	}

	long cellsInSlice() {
		return (long) size.x() * size.y();
	}

	int rows() {
		return (int) ((cellsInSlice() + columns - 1) / columns);
	}

	/** The cell in a column and a row, if there is one. */
	OptionalLong cell(int slice, long column, long row) {
		long inSlice = row * columns + column;
		return column < 0 || column >= columns || row < 0 || inSlice >= cellsInSlice() ? OptionalLong.empty()
				: OptionalLong.of(slice * cellsInSlice() + inSlice);
	}

	int slice(long cell) {
		return (int) (cell / cellsInSlice());
	}

	int column(long cell) {
		return (int) (cell % cellsInSlice() % columns);
	}

	int row(long cell) {
		return (int) (cell % cellsInSlice() / columns);
	}

	/** What a row is called: its y, or the x of its first cell where the line is wrapped. */
	long rowLabel(int row) {
		return size.y() > 1 ? row : (long) row * columns;
	}
}
