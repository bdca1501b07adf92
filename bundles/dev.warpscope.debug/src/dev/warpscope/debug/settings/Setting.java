package dev.warpscope.debug.settings;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/**
 * One typed attribute of a launch configuration, with its default.
 *
 * @param <T> the type of the value
 */
public final class Setting<T> {
	private final String key;
	private final Reader<T> reader;
	private final Function<T, Object> stored;

	private interface Reader<T> {
		T read(ILaunchConfiguration configuration) throws CoreException;
	}

	private Setting(String key, Reader<T> reader, Function<T, Object> stored) {
		this.key = key;
		this.reader = reader;
		this.stored = stored;
	}

	static Setting<String> text(String key, String fallback) {
		return new Setting<>(key, from -> from.getAttribute(key, fallback), value -> value);
	}

	static Setting<Boolean> flag(String key, boolean fallback) {
		return new Setting<>(key, from -> from.getAttribute(key, fallback), value -> value);
	}

	static Setting<Integer> number(String key, int fallback) {
		return new Setting<>(key, from -> from.getAttribute(key, fallback), value -> value);
	}

	static Setting<List<String>> list(String key) {
		return new Setting<>(key, from -> from.getAttribute(key, List.<String>of()), value -> value);
	}

	static Setting<Map<String, String>> map(String key) {
		return new Setting<>(key, from -> from.getAttribute(key, Map.<String, String>of()), value -> value);
	}

	static <E extends Enum<E>> Setting<E> choice(String key, E fallback) {
		return new Setting<>(key, from -> {
			String name = from.getAttribute(key, fallback.name());
			try {
				return Enum.valueOf(fallback.getDeclaringClass(), name);
			} catch (IllegalArgumentException e) {
				throw new CoreException(Status.error(Messages.UNKNOWN_VALUE.text(key, name), e));
			}
		}, Enum::name);
	}

	/** The attribute's name in the stored configuration. */
	public String key() {
		return key;
	}

	public T get(ILaunchConfiguration configuration) throws CoreException {
		return reader.read(configuration);
	}

	public void set(ILaunchConfigurationWorkingCopy configuration, T value) {
		configuration.setAttribute(key, stored.apply(value));
	}
}
