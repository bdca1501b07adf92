package dev.warpscope.ui.launch.attach;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A process that could be attached to.
 *
 * @param gpuMemory what nvidia-smi says of it, such as {@code GPU 0, 512 MiB}; empty if it does not list it
 * @param loadedDriver whether it has loaded libcuda, which tells in a container, where nvidia-smi lists nothing
 */
public record RunningProcess(int id, String user, String command, Optional<String> gpuMemory, boolean loadedDriver) {
	/** Processes on a GPU, then those that have loaded the driver, then the rest; in each, high ids first. */
	static final Comparator<RunningProcess> GPU_FIRST = Comparator
			.comparing((RunningProcess process) -> process.gpuMemory.isPresent())
			.thenComparing(RunningProcess::loadedDriver).thenComparing(RunningProcess::id).reversed();

	/** How it uses a GPU, in words; blank if it is not known to. */
	public String gpuUse() {
		return gpuMemory.orElse(loadedDriver ? Messages.LOADED_DRIVER.text() : "");
	}

	/** Whether every word of the filter is in the id, the user or the command, in any case. */
	public boolean matches(String filter) {
		String text = (id + " " + user + " " + command).toLowerCase(Locale.ROOT);
		return Stream.of(filter.toLowerCase(Locale.ROOT).split("\\s+")).allMatch(text::contains);
	}
}
