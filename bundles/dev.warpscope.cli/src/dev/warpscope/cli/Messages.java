package dev.warpscope.cli;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	USAGE, UNKNOWN_COMMAND, INTERNAL_ERROR, NOTHING_FOUND, SUMMARY, HEADING, LIKELY_HEADING, AT, BLOCK, THREAD, GPU,
	RELATED, EVIDENCE, FIX, SMI_NEEDS_FILE, UNEXPECTED
}
