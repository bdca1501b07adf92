package dev.warpscope.project.wizards;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	FAILED, PROJECT_TITLE, PROJECT_DESCRIPTION, COMPILER, NO_COMPILER, FOLDER_IN_USE, SAMPLES_TITLE,
	SAMPLES_DESCRIPTION, SAMPLE, SHOWS, WITHOUT_GPU, HAS_DUMP, SELECT_ALL, DESELECT_ALL, NONE_CHOSEN
}
