package dev.warpscope.ui.launch.attach;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	TITLE, HERE, THERE, FILTER, ID, USER, GPU, COMMAND, REFRESH, ATTACH, LISTING, GPU_FIRST, NONE_ON_GPU,
	LOADED_DRIVER, ON_GPU, ON_GPU_WITH, CANNOT_LIST, NO_ANSWER
}
