package dev.warpscope.ui.threads;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	NO_SESSION, READING, RUNNING, OPENING, ENDED, NO_KERNEL, REFUSED, BUG, REFRESH, FOCUS, FOCUS_FIRST, PIN,
	BREAK_IN_THREAD, BREAK_IN_BLOCK, NO_BREAKPOINT, CHANGING_BREAKPOINT
}
