package dev.warpscope.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import dev.warpscope.core.InputException;
import dev.warpscope.core.finding.Severity;

/** The command line. It needs no running Eclipse platform. */
public final class Main {
	private static final Map<String, Supplier<Command>> COMMANDS = Map.of("doctor", DoctorCommand::new, "explain",
			ExplainCommand::new);
	private static final String JSON = "--json";
	private static final int FOUND_ERROR = 1;
	private static final int UNUSABLE = 2;

	private Main() {
	}

	/** Runs one command and exits. Output is UTF-8 whatever the locale. */
	public static void main(String[] arguments) {
		PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
		PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
		// What a library prints must not get into the JSON.
		System.setOut(err);
		System.exit(run(List.of(arguments), out, err));
	}

	/** Runs one command, and returns the exit status: 0 without an error, 1 with one, 2 for unusable input. */
	public static int run(List<String> arguments, PrintStream out, PrintStream err) {
		boolean json = arguments.contains(JSON);
		List<String> words = arguments.stream().filter(word -> !JSON.equals(word)).toList();
		if (words.contains("--help") || words.contains("-h")) {
			out.println(Messages.USAGE.text());
			return 0;
		}
		String problem;
		try {
			if (words.isEmpty()) {
				throw new InputException(Messages.USAGE.text());
			}
			Command.Result result = command(words.get(0)).run(words.subList(1, words.size()));
			out.println(json ? JsonOutput.of(result) : TextOutput.of(result));
			return result.findings().stream().anyMatch(found -> found.severity() == Severity.ERROR) ? FOUND_ERROR : 0;
		} catch (InputException | InvalidPathException e) {
			problem = e.getMessage();
		} catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
			// Left to the JVM, this would exit with 1, which says that an error was found.
			e.printStackTrace(err);
			problem = Messages.INTERNAL_ERROR.text(e);
		}
		err.println(problem);
		if (json) {
			out.println(JsonOutput.failure(problem));
		}
		return UNUSABLE;
	}

	private static Command command(String verb) throws InputException {
		Supplier<Command> command = COMMANDS.get(verb);
		if (command == null) {
			throw new InputException(Messages.UNKNOWN_COMMAND.text(verb, Messages.USAGE.text()));
		}
		return command.get();
	}
}
