package dev.warpscope.project.errors;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.eclipse.cdt.core.IMarkerGenerator;

/**
 * An error or warning from one of the tools behind nvcc. The host compiler's own are left to CDT's parsers.
 *
 * @param severity one of {@link IMarkerGenerator}'s
 * @param text what to show
 * @param place where it points
 */
public record BuildMessage(int severity, String text, Place place) {
	private static final Pattern FRONT_END = Pattern.compile("(.+?)\\((\\d{1,9})\\): (?:catastrophic |internal )?"
			+ "(error|warning|remark)( #\\d+(?:-D)?)?: (.+)", Pattern.CASE_INSENSITIVE);
	private static final Pattern TOOL = Pattern.compile(
			"(nvcc|ptxas|nvlink|fatbinary) (?:(.+?), line (\\d{1,9}); )?(fatal|error|warning) *: (.+)");
	private static final Pattern SYMBOL = Pattern.compile(
			"(?:(reference to|extern function)|function|definition of|entry) (?:'([\\w$]+)'|(_Z\\w+))");
	private static final Pattern OBJECT = Pattern.compile(" in '([^']+)'");
	private static final Pattern QUOTED = Pattern.compile("'([^']+)'");

	/** What a message says about its place. Only the front end knows source lines. */
	public sealed interface Place {
	}

	/** A line of a file. */
	public record Line(String file, int line) implements Place {
	}

	/**
	 * A function or variable.
	 *
	 * @param name its name in the source, without scope
	 * @param used whether a use is at fault, rather than the definition
	 * @param unit the name without extension of the file being built; blank if unknown
	 */
	public record Symbol(String name, boolean used, String unit) implements Place {
	}

	/**
	 * A line of generated PTX, which only inline assembly can make wrong.
	 *
	 * @param word what the message quotes of it; blank if nothing
	 * @param unit as for {@link Symbol}
	 */
	public record Assembly(String word, String unit) implements Place {
	}

	/** The build as a whole. */
	public record Nowhere() implements Place {
	}

	public static Optional<BuildMessage> parse(String line) {
		Matcher tool = TOOL.matcher(line);
		if (tool.matches()) {
			return Optional.of(new BuildMessage(severity(tool.group(4)), tool.group(1) + ": " + tool.group(5),
					tool.group(2) == null ? symbolIn(tool.group(5)) : ptxLine(tool)));
		}
		Matcher source = FRONT_END.matcher(line);
		if (!source.matches()) {
			return Optional.empty();
		}
		String number = source.group(4) == null ? "" : " [" + source.group(4).strip() + "]";
		return Optional.of(new BuildMessage(severity(source.group(3)), source.group(5) + number,
				new Line(source.group(1), Integer.parseInt(source.group(2)))));
	}

	private static Place ptxLine(Matcher tool) {
		String file = tool.group(2);
		return file.contains("tmpxft_") ? new Assembly(first(QUOTED, tool.group(5)), unit(file))
				: new Line(file, Integer.parseInt(tool.group(3)));
	}

	private static Place symbolIn(String text) {
		Matcher symbol = SYMBOL.matcher(text);
		if (!symbol.find()) {
			return new Nowhere();
		}
		String linkName = symbol.group(2) == null ? symbol.group(3) : symbol.group(2);
		return new Symbol(sourceName(linkName), symbol.group(1) != null, unit(first(OBJECT, text)));
	}

	/** The last of the length-prefixed names with which a mangled name starts. */
	private static String sourceName(String linkName) {
		Matcher start = Pattern.compile("_ZN?K?").matcher(linkName);
		Matcher length = Pattern.compile("L?(\\d{1,4})").matcher(linkName);
		String name = linkName;
		int at = start.find() ? start.end() : linkName.length();
		while (length.region(at, linkName.length()).lookingAt()) {
			at = Math.min(linkName.length(), length.end() + Integer.parseInt(length.group(1)));
			name = linkName.substring(length.end(), at);
			if (!start.group().contains("N")) {
				break;
			}
		}
		return name;
	}

	private static String unit(String path) {
		return path.replaceFirst(".*/", "").replaceFirst("^tmpxft_\\w+-\\d+_", "")
				.replaceFirst("(\\.(cu|o|ptx|cubin|compute_\\w+|sm_\\w+))+$", "");
	}

	private static String first(Pattern pattern, String text) {
		return pattern.matcher(text).results().map(found -> found.group(1)).findFirst().orElse("");
	}

	private static int severity(String word) {
		return switch (word.toLowerCase(Locale.ROOT)) {
		case "warning" -> IMarkerGenerator.SEVERITY_WARNING;
		case "remark" -> IMarkerGenerator.SEVERITY_INFO;
		default -> IMarkerGenerator.SEVERITY_ERROR_RESOURCE;
		};
	}
}
