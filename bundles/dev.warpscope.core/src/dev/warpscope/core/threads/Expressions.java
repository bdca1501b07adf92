package dev.warpscope.core.threads;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.warpscope.core.model.Dim3;

/** Checks expressions that are to be evaluated in many threads, and writes conditions that pick threads out. */
public final class Expressions {
	private static final Pattern LITERAL = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'");
	/** The longest operators come first, so that {@code <<=} is not read as {@code <} and {@code <=}. */
	private static final Pattern OPERATOR = Pattern.compile("(<<=|>>=|\\+\\+|--)|[=!<>]=|(=)");
	private static final String INDEX = "(?:blockIdx|threadIdx)\\.[xyz] == \\d+";
	private static final Pattern RESTRICTED = Pattern.compile(
			"blockIdx\\.x == \\d+(?: && " + INDEX + ")*+(?: && \\((.*)\\))?", Pattern.DOTALL);

	private Expressions() {
	}

	/** Why the expression cannot be used. A slip such as {@code i = 5} would otherwise write to every thread. */
	public static Optional<String> problem(String expression) {
		if (expression.isBlank()) {
			return Optional.of(Messages.EMPTY_EXPRESSION.text());
		} else if (expression.chars().anyMatch(unit -> unit < ' ' && unit != '\t')) {
			return Optional.of(Messages.NOT_ONE_LINE.text());
		}
		return OPERATOR.matcher(LITERAL.matcher(expression).replaceAll("0")).results()
				.filter(operator -> operator.group(1) != null || operator.group(2) != null).findFirst()
				.map(operator -> Messages.WRITES.text(operator.group()));
	}

	/**
	 * A breakpoint's condition, narrowed to one block, or to one thread of it. An earlier narrowing is replaced, and
	 * the user's own condition is kept.
	 */
	public static String restrict(String condition, Dim3 block, Optional<Dim3> thread) {
		String own = condition.strip();
		Matcher earlier = RESTRICTED.matcher(own);
		if (earlier.matches() && (earlier.group(1) == null || balanced(earlier.group(1)))) {
			own = Objects.requireNonNullElse(earlier.group(1), "");
		}
		return equal("blockIdx", block) + thread.map(index -> " && " + equal("threadIdx", index)).orElse("")
				+ (own.isEmpty() ? "" : " && (" + own + ")");
	}

	/** The condition that holds in one thread of the grid. */
	public static String only(Dim3 block, Dim3 thread) {
		return restrict("", block, Optional.of(thread));
	}

	/** Whether a condition is what {@link #only} writes, for any thread. */
	public static boolean isOnlyOneThread(String condition) {
		return condition.replaceAll("\\d+", "0").equals(only(Dim3.ORIGIN, Dim3.ORIGIN));
	}

	private static boolean balanced(String text) {
		int depth = 0;
		for (int i = 0; i < text.length() && depth >= 0; i++) {
			depth += text.charAt(i) == '(' ? 1 : 0;
			depth -= text.charAt(i) == ')' ? 1 : 0;
		}
		return depth == 0;
	}

	private static String equal(String name, Dim3 index) {
		return name + ".x == " + index.x() + " && " + name + ".y == " + index.y() + " && " + name + ".z == "
				+ index.z();
	}
}
