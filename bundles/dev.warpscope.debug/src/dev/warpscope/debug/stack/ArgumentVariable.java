package dev.warpscope.debug.stack;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.warpscope.core.finding.KernelArgument;
import dev.warpscope.core.target.GlobalMemory;
import dev.warpscope.core.target.Parameter;
import dev.warpscope.core.target.Region;
import dev.warpscope.core.threads.GridText;

/**
 * An argument of a kernel that was built without {@code -G}, made to pass for a variable.
 *
 * @param name what the user calls it: its name in the source, or else {@code arg1}, {@code arg2} and so on
 * @param type its type, for people
 * @param expression what the debugger evaluates in its place
 * @param pointer for a pointer, its value and what it points into
 * @param firstWords for a struct, how it begins
 */
public record ArgumentVariable(String name, String type, String expression, Optional<String> pointer,
		Optional<String> firstWords) {
	private static final Pattern QUALIFIER = Pattern.compile("\\b(?:const|volatile|restrict|__restrict__)\\b");
	/** Without debug information the debugger knows the language's own types, and no others. */
	private static final Pattern BUILT_IN = Pattern
			.compile("bool|float|double|(?:(?:un)?signed )?(?:char|short|int|long|long long)");
	private static final Pattern VECTOR = Pattern.compile("(u?)(char|short|int|long|float|double)(?:long)?([1-4])");

	/** The name by which an argument can be used in every frame. */
	static String positionalName(int number) {
		return "arg" + number;
	}

	/** The variable for an argument, with its positional name. This blocks. */
	static ArgumentVariable of(KernelArgument argument, Parameter parameter, GlobalMemory memory) {
		String name = positionalName(argument.number());
		String bare = argument.type().map(ArgumentVariable::bare).orElse("");
		String type = argument.type().orElseGet(() -> Messages.UNTYPED.text(parameter.size()));
		boolean address = argument.value().matches("0x\\p{XDigit}+");
		if (address && (bare.endsWith("*") || argument.type().isEmpty())) {
			String pointee = bare.isEmpty() ? "" : bare.substring(0, bare.length() - 1).strip();
			long value = Long.parseUnsignedLong(argument.value().substring(2), 16);
			return new ArgumentVariable(name, type, "((@global " + pointerTo(pointee) + ")" + argument.value() + ")",
					Optional.of(describe(argument, value, memory)), Optional.empty());
		}
		Optional<String> number = numberType(bare, parameter);
		String read = number.map(known -> known + " *").orElseGet(() -> pointerToWords(parameter));
		return new ArgumentVariable(name, type, "(*(@parameter " + read + ")" + parameter.bankOffset() + ")",
				Optional.empty(), number.isPresent() ? Optional.empty() : Optional.of(argument.value()));
	}

	ArgumentVariable named(String other) {
		return new ArgumentVariable(other, type, expression, pointer, firstWords);
	}

	private static String bare(String type) {
		return QUALIFIER.matcher(type).replaceAll("").strip();
	}

	/** A type of unknown size becomes void, so that an index is refused and never scaled wrongly. */
	private static String pointerTo(String pointee) {
		Matcher vector = VECTOR.matcher(pointee);
		if (vector.matches()) {
			return (vector.group(1).isEmpty() ? "" : "unsigned ") + vector.group(2) + " (*)[" + vector.group(3) + "]";
		} else if (pointee.endsWith("*")) {
			return "unsigned long *";
		}
		return BUILT_IN.matcher(pointee).matches() ? pointee + " *" : "void *";
	}

	/** The type in which to read an argument that is a number. */
	private static Optional<String> numberType(String type, Parameter parameter) {
		if (BUILT_IN.matcher(type).matches()) {
			return Optional.of(type);
		}
		if (type.isEmpty() && (parameter.size() == Integer.BYTES || parameter.size() == Long.BYTES)) {
			return Optional.of(parameter.size() == Long.BYTES ? "long" : "int");
		}
		return Optional.empty();
	}

	/** Anything else is read as an array of words, or of bytes if it is not aligned. */
	private static String pointerToWords(Parameter parameter) {
		if (parameter.size() % Integer.BYTES == 0 && parameter.bankOffset() % Integer.BYTES == 0) {
			return "unsigned int (*)[" + parameter.size() / Integer.BYTES + "]";
		}
		return "unsigned char (*)[" + parameter.size() + "]";
	}

	private static String describe(KernelArgument argument, long value, GlobalMemory memory) {
		if (value == 0) {
			return Messages.NULL_POINTER.text(argument.value());
		}
		if (argument.region().isPresent()) {
			Region region = argument.region().get();
			return Messages.IN_REGION.text(argument.value(), GridText.number(value - region.start()),
					GridText.number(region.size()));
		}
		return switch (memory.ownerOf(value)) {
			case DEVICE -> Messages.ON_DEVICE.text(argument.value());
			case HOST -> Messages.ON_HOST.text(argument.value());
			case NOBODY, NOT_DEVICE -> Messages.NOT_ON_DEVICE.text(argument.value());
			case UNKNOWN -> Messages.NO_MAP.text(argument.value());
		};
	}
}
