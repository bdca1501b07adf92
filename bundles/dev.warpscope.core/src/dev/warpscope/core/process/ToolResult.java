package dev.warpscope.core.process;

/**
 * How a tool ended, and what it printed.
 *
 * @param outcome how it ended
 * @param exitCode its exit code; -1 unless it ended by itself
 * @param output its standard output
 * @param errors its standard error, or why it did not start
 */
public record ToolResult(Outcome outcome, int exitCode, String output, String errors) {
	/** How a tool ended. */
	public enum Outcome {
		EXITED, NOT_STARTED, TIMED_OUT, CANCELLED
	}

	/** Whether the tool ran and exited with 0. */
	public boolean succeeded() {
		return outcome == Outcome.EXITED && exitCode == 0;
	}
}
