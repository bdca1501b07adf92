package dev.warpscope.debug.stack;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.warpscope.analysis.collect.LaunchArguments;
import dev.warpscope.analysis.collect.SourceFiles;
import dev.warpscope.core.finding.KernelArgument;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.Parameter;

/**
 * The arguments of a thread's kernel, as one frame sees them.
 *
 * @param listed what Variables lists, in order
 * @param usable what expressions can name: those, and each argument under its positional name
 */
public record KernelArguments(List<ArgumentVariable> listed, List<ArgumentVariable> usable) {
	/** For a frame whose variables the debugger knows. */
	public static final KernelArguments NONE = new KernelArguments(List.of(), List.of());

	/** A literal, or else a name that is no member, register, memory space or part of a qualified name. */
	private static final Pattern NAME = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'"
			+ "|(?:\\.|->|::)\\s*+\\w++|\\$\\w*+|@(?:global|generic|shared|local|constant|parameter)\\b"
			+ "|(\\w++)(?!\\s*::)");

	/** The arguments as the kernel's own frame sees them. This blocks. */
	public static KernelArguments read(GpuTarget target, GpuThreadId thread, SourceFiles sources) {
		Optional<Kernel> kernel = target.kernel(thread.kernel());
		if (kernel.isEmpty()) {
			return NONE;
		}
		List<Parameter> parameters = target.launch(kernel.get()).parameters();
		List<ArgumentVariable> listed = new ArrayList<>();
		List<ArgumentVariable> positional = new ArrayList<>();
		for (KernelArgument argument
				: new LaunchArguments(target, Optional.empty(), sources).of(kernel.get(), thread)) {
			ArgumentVariable variable = ArgumentVariable.of(argument, parameters.get(listed.size()), target.memory());
			positional.add(variable);
			listed.add(argument.name().map(variable::named).orElse(variable));
		}
		return new KernelArguments(listed, Stream.concat(listed.stream(), positional.stream()).toList());
	}

	/** The arguments as a function that the kernel calls sees them. Its own variables may have the same names. */
	public KernelArguments fromCallee() {
		List<ArgumentVariable> positional = usable.subList(listed.size(), usable.size());
		return new KernelArguments(positional, positional);
	}

	/** The argument that a whole expression names. */
	public Optional<ArgumentVariable> named(String expression) {
		return usable.stream().filter(argument -> argument.name().equals(expression.strip())).findFirst();
	}

	/** An expression as the debugger can evaluate it. */
	public String toDebugger(String expression) {
		return NAME.matcher(expression).replaceAll(match -> Matcher.quoteReplacement(Optional.ofNullable(match.group(1))
				.flatMap(this::named).map(ArgumentVariable::expression).orElse(match.group())));
	}

	/** Text from the debugger, such as the name of what a pointer points to, with the arguments' names again. */
	public String fromDebugger(String text) {
		String named = text;
		for (ArgumentVariable argument : listed) {
			named = named.replace(argument.expression(), argument.name());
		}
		return named;
	}
}
