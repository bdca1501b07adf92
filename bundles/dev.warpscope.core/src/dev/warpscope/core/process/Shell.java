package dev.warpscope.core.process;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quoting for POSIX shells. */
public final class Shell {
	private static final Pattern PLAIN = Pattern.compile("[\\w/.,:+@%-]+");

	private Shell() {
	}

	/** The text as one word in which nothing is expanded. */
	public static String quote(String word) {
		return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
	}

	/** The words as one command line. */
	public static String join(List<String> words) {
		return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
	}
}
