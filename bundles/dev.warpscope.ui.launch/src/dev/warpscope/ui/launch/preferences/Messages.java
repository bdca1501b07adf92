package dev.warpscope.ui.launch.preferences;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	TOOLKIT, BROWSE, FOUND, NOT_FOUND, NO_SUCH_DEBUGGER, SKIP_TOOLKIT, RAW_FRAMES, CONFIRM_PROBLEMS,
	CONFIRM_FATAL_RESUME, ANSWER, STEP
}
