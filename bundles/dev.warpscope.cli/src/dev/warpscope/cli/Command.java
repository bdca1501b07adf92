package dev.warpscope.cli;

import java.util.List;

import dev.warpscope.core.InputException;
import dev.warpscope.core.finding.Finding;

/** One verb of the command line. It only finds; {@link Main} prints and sets the exit status. */
public interface Command {
	/**
	 * What a command found.
	 *
	 * @param facts lines on what was examined, printed above the findings; may be empty
	 * @param findings the findings, most important first
	 */
	record Result(List<String> facts, List<Finding> findings) {
	}

	/**
	 * Runs the command.
	 *
	 * @param arguments what follows the verb, without {@code --json}
	 * @throws InputException if the arguments or the input cannot be used
	 */
	Result run(List<String> arguments) throws InputException;
}
