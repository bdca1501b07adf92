package dev.warpscope.ui.threads.watch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.Reading;
import dev.warpscope.core.threads.Summary;
import dev.warpscope.debug.threads.ValueReader;

/**
 * Values across threads at one stop.
 *
 * @param reader what was read, and in which function
 * @param lines one for each thread
 * @param summaries one for each expression
 */
record Sheet(ValueReader reader, List<Line> lines, List<Summary> summaries) {
	/** The columns before the first expression: the thread and its source line. */
	static final int FIXED_COLUMNS = 2;

	/** One thread's row. */
	record Line(Grid grid, ValueReader.Row row) {
		GpuThreadId thread() {
			return grid.threadAt(row.position());
		}

		String place() {
			return row.line().map(SourceLocation::toString).orElse("");
		}
	}

	static Sheet of(ValueReader reader, List<Line> lines) {
		return new Sheet(reader, lines, IntStream.range(0, reader.expressions().size())
				.mapToObj(i -> Summary.of(lines.stream().map(line -> line.row().readings().get(i)).toList())).toList());
	}

	/** The same sheet in the order of a column. */
	Sheet sorted(int column, boolean falling) {
		Comparator<Line> order = Comparator.comparing(Line::thread);
		if (column == 1) {
			order = Comparator.comparingInt(line -> line.row().line().map(SourceLocation::line).orElse(0));
		} else if (column >= FIXED_COLUMNS && column - FIXED_COLUMNS < summaries.size()) {
			order = Comparator.comparing(line -> line.row().readings().get(column - FIXED_COLUMNS), Reading.ORDER);
		}
		return new Sheet(reader, lines.stream().sorted(falling ? order.reversed() : order).toList(), summaries);
	}

	/** Rows of the sheet for other programs, under a heading, with each coordinate in a column of its own. */
	List<List<String>> export(List<Line> chosen) {
		List<String> heading = new ArrayList<>(List.of("kernel", "blockIdx.x", "blockIdx.y", "blockIdx.z",
				"threadIdx.x", "threadIdx.y", "threadIdx.z", "line"));
		heading.addAll(reader.expressions());
		return Stream.concat(Stream.of(heading), chosen.stream().map(line -> {
			GpuThreadId id = line.thread();
			return Stream.concat(Stream.of(id.kernel(), id.block().x(), id.block().y(), id.block().z(), id.thread().x(),
					id.thread().y(), id.thread().z(), line.place()), line.row().readings().stream().map(Reading::label))
					.map(String::valueOf).toList();
		})).toList();
	}
}
