package dev.warpscope.debug.settings;

/** How a launch gets at the program. The names are stored in launch configurations. */
public enum Mode {
	/** Starts the program. */
	RUN,
	/** Opens a GPU core dump. */
	DUMP,
	/** Attaches to a running process. */
	ATTACH,
	/** Connects to a cuda-gdbserver. */
	SERVER
}
