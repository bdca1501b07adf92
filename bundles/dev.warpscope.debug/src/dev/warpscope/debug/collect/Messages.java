package dev.warpscope.debug.collect;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	ARGUMENT, IN_ARGUMENT, BEHIND_ARGUMENT, AT_ARGUMENT_BYTE, PLUS_BYTES, POINTS_INTO, NO_MACHINE_CODE, DIAGNOSING,
	NOT_WAITING, NOT_WAITING_ADVICE, DUMP_WRITTEN, OPEN_DUMP, DUMP_FAILED, DUMP_ADVICE
}
