package dev.warpscope.debug.threads;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	NOT_RESIDENT, EXITED, NO_STACK, NOT_IN_FUNCTION, NOT_A_NUMBER, BELOW_ASSERTION, OTHER_ERRORS
}
