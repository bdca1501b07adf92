package dev.warpscope.ui.threads.map;

import java.util.List;

/** What the colours of the map mean. The ranges that it is asked about are one thread or one block. */
sealed interface Colouring permits Layers, Heat {
	/** One line of the legend. */
	record Key(Cell look, String text) {
	}

	/** The look of some resident threads, before the marks of their state. */
	Cell look(long start, long end);

	/** What the look says, in words. */
	String describe(long start, long end);

	List<Key> legend();
}
