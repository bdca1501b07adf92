package dev.warpscope.ui.threads.map;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.ThreadState;
import dev.warpscope.core.threads.ThreadStates;

/**
 * The cells of one half of the map.
 *
 * @param grid the kernel
 * @param block the block whose threads are the cells; empty where the cells are the grid's blocks
 * @param colouring what colours mean
 * @param states what marks mean
 */
record Picture(Grid grid, OptionalLong block, Colouring colouring, ThreadStates states) {
	Dim3 size() {
		return block.isPresent() ? grid.kernel().blockDim() : grid.kernel().gridDim();
	}

	/** The resident threads of a cell. */
	Ranges threads(long cell) {
		return states.resident().within(start(cell), start(cell + 1));
	}

	Cell look(long cell) {
		long start = start(cell);
		long end = start(cell + 1);
		if (threads(cell).isEmpty()) {
			return Cell.ABSENT;
		}
		Cell look = colouring.look(start, end);
		if (states.faults().values().stream().anyMatch(faulted -> !faulted.within(start, end).isEmpty())) {
			return new Cell(look.bands(), Set.of(Cell.Mark.FAULTED));
		}
		// Hatching over a ring or a cross would hide both.
		return look.marks().isEmpty() && !states.divergent().within(start, end).isEmpty()
				? new Cell(look.bands(), Set.of(Cell.Mark.DIVERGENT)) : look;
	}

	/** The cell's name, and all that its look says. */
	String describe(long cell) {
		Ranges threads = threads(cell);
		String name = (block.isPresent() ? Messages.THREAD : Messages.BLOCK).text(GridText.index(size(), cell));
		if (threads.isEmpty()) {
			return (block.isPresent() ? Messages.EXITED_CELL : Messages.ABSENT_CELL).text(name);
		}
		// Where the colours show the state, both say the same.
		Stream<String> parts = Stream.of(colouring.describe(start(cell), start(cell + 1)), states.describe(threads))
				.flatMap(text -> Arrays.stream(text.split(", "))).filter(text -> !text.isEmpty()).distinct();
		return Messages.CELL.text(name, parts.collect(Collectors.joining(", ")));
	}

	/** The colouring's legend, and the marks that it does not explain. */
	List<Colouring.Key> legend() {
		List<Colouring.Key> keys = new ArrayList<>(colouring.legend());
		BiConsumer<ThreadState, Cell.Mark> explain = (state, mark) -> {
			long count = states.in(state).size();
			if (count > 0 && keys.stream().noneMatch(key -> key.look().marks().contains(mark))) {
				keys.add(new Colouring.Key(Cell.of(Cell.GREY, mark),
						Messages.COUNTED.text(state.label(), GridText.number(count))));
			}
		};
		explain.accept(ThreadState.FAULTED, Cell.Mark.FAULTED);
		explain.accept(ThreadState.DIVERGENT, Cell.Mark.DIVERGENT);
		long absent = grid.kernel().threadCount() - states.resident().size();
		if (absent > 0) {
			keys.add(new Colouring.Key(Cell.ABSENT,
					Messages.COUNTED.text(Messages.ABSENT.text(), GridText.number(absent))));
		}
		return keys;
	}

	private long start(long cell) {
		return block.isPresent() ? block.getAsLong() * grid.blockSize() + cell : cell * grid.blockSize();
	}
}
