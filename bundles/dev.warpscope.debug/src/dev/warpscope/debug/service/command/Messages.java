package dev.warpscope.debug.service.command;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	NOT_STOPPED, LAUNCH_ENDED, NO_ANSWER, ANSWER_LOST, UNREADABLE_OUTPUT, CANNOT_DUMP
}
