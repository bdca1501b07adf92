package dev.warpscope.core.preflight.binary;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	MISSING, UNREADABLE, NOT_A_PROGRAM, DAMAGED
}
