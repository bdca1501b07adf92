package dev.warpscope.ui.diagnostics.work;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	NOT_NOW, COPY
}
