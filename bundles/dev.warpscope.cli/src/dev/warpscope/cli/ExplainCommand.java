package dev.warpscope.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

import dev.warpscope.analysis.explain.Explainer;
import dev.warpscope.binary.dump.EarlyListing;
import dev.warpscope.core.InputException;
import dev.warpscope.core.process.WorkFolder;
import dev.warpscope.core.toolkit.Toolkit;
import dev.warpscope.core.toolkit.ToolkitFinder;
import dev.warpscope.gdb.target.CudaGdbDumps;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code explain INPUT…}: what went wrong, from GPU core dumps, logs and sanitizer reports. */
@Command(name = ExplainCommand.NAME)
final class ExplainCommand implements Verb {
	static final String NAME = "explain";

	@Option(names = "--no-debugger")
	boolean noDebugger;

	@Parameters(arity = "1..*", paramLabel = "INPUT", descriptionKey = "inputs")
	List<Path> inputs;

	/** Lets nvdisasm start on the first file among the arguments while they are still being parsed. */
	static Optional<EarlyListing> anticipate(List<String> arguments, BooleanSupplier cancelled) {
		if (arguments.indexOf(NAME) != 0) {
			return Optional.empty();
		}
		for (String argument : arguments.subList(1, arguments.size())) {
			File file = new File(argument);
			if (file.isFile()) {
				return EarlyListing.beforeOpening(file.toPath(), ToolkitFinder.system().find("").tool("nvdisasm"),
						cancelled);
			}
		}
		return Optional.empty();
	}

	@Override
	public Result run(Console console) throws InputException {
		WorkFolder.sweep(WorkFolder.temporary());
		Toolkit toolkit = ToolkitFinder.system().find("");
		Explainer explainer = new Explainer(toolkit, noDebugger ? Optional.empty() : CudaGdbDumps.in(toolkit),
				console.cancelled());
		try (ProgressLine progress = new ProgressLine(console)) {
			return Result.explained(explainer.explain(inputs, console.in(), progress));
		}
	}
}
