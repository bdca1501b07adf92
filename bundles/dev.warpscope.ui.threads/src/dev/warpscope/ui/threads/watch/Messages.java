package dev.warpscope.ui.threads.watch;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	ROWS, WARP, BLOCK, PINNED, ADD_HINT, NO_EXPRESSION, NO_GPU_THREAD, NONE_PINNED, THREAD, LINE, MIN, MAX, CHANGED,
	STATUS, NANS, INFINITIES, SORT, EDIT, REMOVE, REMOVE_ALL, EDIT_TITLE, EDIT_PROMPT, COPY, EXPORT, EXPORTING,
	NOT_EXPORTED, NOTHING_TO_EXPORT, SAVING, NOT_SAVED
}
