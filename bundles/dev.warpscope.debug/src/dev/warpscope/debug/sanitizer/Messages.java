package dev.warpscope.debug.sanitizer;

import dev.warpscope.core.Message;

/** The texts of this package. */
enum Messages implements Message {
	JOB, RUNNING, PROCESS, SOURCE, NO_PROGRAM, PROGRAM_MISSING, FOLDER_MISSING, BUILD_FAILED, TOOL_MISSING, NOT_STARTED,
	NO_REPORT, SEE_CONSOLE, TIMED_OUT, SMALLER_INPUT
}
