package dev.warpscope.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ResourceBundle;

import dev.warpscope.analysis.explain.Refused;
import dev.warpscope.binary.dump.EarlyListing;
import dev.warpscope.core.InputException;
import dev.warpscope.core.finding.Severity;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** One run of the command line: parses the arguments, runs the verb, prints, and chooses the exit status. */
final class Invocation {
	static final int UNUSABLE = 2;

	private static final int FOUND_ERROR = 1;
	private static final int LISTED_REFUSALS = 10;

	private final List<String> arguments;
	private final Console console;
	private final Warpscope options = new Warpscope();
	/** Known without parsing, since arguments that cannot be parsed get their answer in JSON too. */
	private final boolean json;

	Invocation(List<String> arguments, Console console) {
		this.arguments = arguments;
		this.console = console;
		json = arguments.stream().takeWhile(word -> !"--".equals(word)).anyMatch(Warpscope.JSON::equals);
	}

	int run() {
		Optional<EarlyListing> early = Optional.empty();
		try {
			early = ExplainCommand.anticipate(arguments, console.cancelled());
			int status = parseAndRun();
			return console.out().checkError() ? complain(Messages.CANNOT_PRINT.text()) : status;
		} catch (ParameterException e) {
			return fail(describe(e));
		} catch (InputException e) {
			return fail(e.getMessage());
		} catch (OutOfMemoryError e) {
			return fail(Messages.OUT_OF_MEMORY.text(e.getMessage()));
		} catch (RuntimeException | Error e) {
			// Left to the JVM, this would exit with 1, which says that an error was found.
			printCrash(e);
			return fail(Messages.INTERNAL_ERROR.text(e));
		} finally {
			early.ifPresent(EarlyListing::close);
		}
	}

	private int parseAndRun() throws InputException {
		// A file's name may begin with @, and a script may give an option twice.
		CommandLine top = options.parser(arguments).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
		ParseResult parsed = top.parseArgs(arguments.toArray(String[]::new));
		CommandLine chosen = parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : top;
		if (options.help) {
			console.out().print(help(chosen, hasColour()));
			return 0;
		}
		if (options.version) {
			console.out().println(Messages.VERSION.text(
					Objects.toString(Main.class.getPackage().getImplementationVersion(), Messages.NO_VERSION.text())));
			return 0;
		}
		if (chosen.getCommand() instanceof Verb verb) {
			return print(verb.run(console));
		}
		throw new InputException(Messages.NO_VERB.text(usage(top)));
	}

	private int print(Result result) {
		if (console.cancelled().getAsBoolean()) {
			return UNUSABLE;
		}
		String text = json ? JsonOutput.of(result) : TextOutput.of(result, hasColour());
		if (!text.isEmpty()) {
			console.out().println(text);
		}
		printRefusals(result.refused());
		if (result.failure().isPresent()) {
			return UNUSABLE;
		}
		return result.count(Severity.ERROR) > 0 ? FOUND_ERROR : 0;
	}

	private void printRefusals(List<Refused> refused) {
		refused.stream().flatMap(input -> input.crash().stream()).findFirst().ifPresent(this::printCrash);
		refused.stream().limit(LISTED_REFUSALS)
				.forEach(input -> console.err().println(SafeText.line(input.describe())));
		if (refused.size() > LISTED_REFUSALS) {
			console.err().println(Messages.MORE_REFUSED.text(refused.size() - LISTED_REFUSALS));
		}
	}

	private int fail(String problem) {
		if (console.cancelled().getAsBoolean()) {
			return UNUSABLE;
		}
		if (json) {
			console.out().println(JsonOutput.failure(problem));
		}
		return complain(problem);
	}

	private int complain(String problem) {
		console.err().println(SafeText.lines(problem, "  "));
		return UNUSABLE;
	}

	/** Prints the stack of a failure that is Warpscope's own fault, for the bug report. */
	private void printCrash(Throwable failure) {
		if (!console.cancelled().getAsBoolean()) {
			StringWriter stack = new StringWriter();
			failure.printStackTrace(new PrintWriter(stack));
			console.err().println(SafeText.lines(stack.toString().strip(), " "));
		}
	}

	private boolean hasColour() {
		return options.colour == Warpscope.Colour.AUTO ? console.colour() : options.colour == Warpscope.Colour.ALWAYS;
	}

	private static String describe(ParameterException failure) {
		String problem = failure.getMessage();
		if (failure instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
			problem = Messages.UNEXPECTED.text(unmatched.getUnmatched().get(0));
			if (!unmatched.getSuggestions().isEmpty()) {
				problem = Messages.SUGGESTION.text(problem, unmatched.getSuggestions().get(0));
			}
		} else if (failure instanceof MissingParameterException missing && missing.getMissing().stream().anyMatch(
				wanted -> wanted instanceof OptionSpec option && DoctorCommand.SMI.equals(option.longestName()))) {
			problem = Messages.SMI_NEEDS_FILE.text();
		}
		return problem + "\n" + usage(failure.getCommandLine());
	}

	private static String usage(CommandLine command) {
		String synopsis = command.getHelpFactory()
				.create(command.getCommandSpec(), CommandLine.Help.defaultColorScheme(Ansi.OFF)).synopsis(0).strip();
		return Messages.USAGE.text(synopsis, command.getCommandSpec().qualifiedName());
	}

	/** The texts are attached only now, which spares every other run the time. */
	private static String help(CommandLine command, boolean colour) {
		command.getCommandSpec().root().commandLine()
				.setResourceBundle(ResourceBundle.getBundle(Invocation.class.getPackageName() + ".help"));
		return command.getUsageMessage(colour ? Ansi.ON : Ansi.OFF);
	}
}
