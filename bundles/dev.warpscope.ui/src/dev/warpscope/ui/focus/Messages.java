package dev.warpscope.ui.focus;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	GO_TO_TITLE, GO_TO_HINT, GO, KERNEL, KERNEL_ITEM, BLOCK, THREAD, RANGE, NOT_AN_INDEX, OUT_OF_RANGE, NOT_STOPPED,
	NO_KERNEL, SKIP_TOOLKIT, RAW_FRAMES, FATAL_TITLE, FATAL_QUESTION, STAY, RESUME_ANYWAY, NEVER_ASK
}
