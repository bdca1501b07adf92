package dev.warpscope.core.threads;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes tables so that a spreadsheet takes numbers for numbers and never takes text for a formula. */
public final class Csv {
	private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?");
	private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+@-]");
	private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]");

	private Csv() {
	}

	/** The rows as RFC 4180 has them. */
	public static String file(List<List<String>> rows) {
		return rows.stream().map(row -> row.stream().map(Csv::inert).map(Csv::quoted).collect(Collectors.joining(","))
				+ "\r\n").collect(Collectors.joining());
	}

	/** The rows for the clipboard: one a line, with tabs between the cells. */
	public static String clipboard(List<List<String>> rows) {
		return rows.stream().map(row -> row.stream().map(cell -> inert(cell.replaceAll("[\\t\\r\\n]", " ")))
				.collect(Collectors.joining("\t")).stripTrailing()).collect(Collectors.joining(System.lineSeparator()));
	}

	private static String inert(String cell) {
		return FORMULA.matcher(cell).lookingAt() && !NUMBER.matcher(cell).matches() ? "'" + cell : cell;
	}

	private static String quoted(String cell) {
		return NEEDS_QUOTES.matcher(cell).find() ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
	}
}
