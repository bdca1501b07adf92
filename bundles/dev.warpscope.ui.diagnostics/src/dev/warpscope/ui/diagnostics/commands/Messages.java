package dev.warpscope.ui.diagnostics.commands;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	NO_SESSION, WHICH_SESSION, WHY_STUCK, NOT_STUCK, NO_SUCH_TOOL, SANITIZE, WRITE_DUMP, ALREADY_A_DUMP, WRITING,
	DUMP_WRITTEN, OPEN_DUMP, REMOTE_FILE, NOT_ABSOLUTE, EXPLAIN, PASTED_TEXT, NOTHING_TO_FIND, USE_FILE, USE_TEXT,
	BROWSE, EXPLAIN_BUTTON, NOTHING_WRITTEN
}
