package dev.warpscope.project;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	UNREADABLE
}
