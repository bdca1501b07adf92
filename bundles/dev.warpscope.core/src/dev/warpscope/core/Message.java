package dev.warpscope.core;

import java.util.Locale;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text for users. An enum that implements this finds its texts in the {@code messages.properties} (UTF-8) of its own
 * package, keyed by constant name. <code>{0}</code>, <code>{1}</code> and so on are replaced; nothing else is special.
 */
public interface Message {
	/** A numbered place for an argument. */
	Pattern PLACEHOLDER = Pattern.compile("\\{(\\d)\\}");

	/** The key of the text. */
	String name();

	/** The text, with the arguments in their places. */
	default String text(Object... arguments) {
		Class<?> type = getClass();
		String template = ResourceBundle
				.getBundle(type.getPackageName() + ".messages", Locale.getDefault(), type.getClassLoader())
				.getString(name());
		return PLACEHOLDER.matcher(template).replaceAll(place -> {
			int index = Integer.parseInt(place.group(1));
			String value = index < arguments.length ? String.valueOf(arguments[index]) : place.group();
			return Matcher.quoteReplacement(value);
		});
	}
}
