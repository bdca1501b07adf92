package dev.warpscope.core.toolkit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Looks for CUDA tools: the user's choice, CUDA_GDB, PATH, CUDA_HOME, /usr/local/cuda* and the conda prefix. */
public record ToolkitFinder(Map<String, String> environment, Path installRoot) {
	private static final String DEBUGGER = "cuda-gdb";

	/** A finder for this process's environment. */
	public static ToolkitFinder system() {
		return new ToolkitFinder(System.getenv(), Path.of("/usr/local"));
	}

	/**
	 * Finds the tools. A debugger that the user named is kept even if it does not exist, so that the mistake is
	 * reported rather than another debugger used.
	 *
	 * @param choice a debugger executable, a toolkit's folder, or blank
	 */
	public Toolkit find(String choice) {
		List<Path> usual = usualFolders();
		String named = choice.isBlank() ? environment.getOrDefault("CUDA_GDB", "") : choice;
		Toolkit unnamed = new Toolkit(Optional.empty(), usual);
		Optional<Path> debugger = named.isBlank() ? unnamed.tool(DEBUGGER) : Optional.of(resolve(named, unnamed));
		Set<Path> folders = new LinkedHashSet<>();
		debugger.map(Path::getParent).ifPresent(folders::add);
		folders.addAll(usual);
		return new Toolkit(debugger, List.copyOf(folders));
	}

	/** Every cuda-gdb in the usual places, best first. */
	public List<Path> debuggers() {
		return Stream.concat(find("").debugger().stream(), usualFolders().stream().map(bin -> bin.resolve(DEBUGGER)))
				.filter(Toolkit::isProgram).distinct().toList();
	}

	private static Path resolve(String named, Toolkit usual) {
		Path path = Path.of(named);
		if (path.getParent() == null && !path.isAbsolute()) {
			return usual.tool(named).orElse(path);
		}
		if (Files.isDirectory(path)) {
			return new Toolkit(Optional.empty(), List.of(path.resolve("bin"), path)).tool(DEBUGGER)
					.orElse(path.resolve("bin").resolve(DEBUGGER));
		}
		return path.toAbsolutePath();
	}

	private List<Path> usualFolders() {
		List<Path> folders = new ArrayList<>();
		Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator)).filter(entry -> !entry.isEmpty())
				.map(Path::of).forEach(folders::add);
		binOf("CUDA_HOME").ifPresent(folders::add);
		binOf("CUDA_PATH").ifPresent(folders::add);
		folders.addAll(installed());
		binOf("CONDA_PREFIX").ifPresent(folders::add);
		return folders;
	}

	private Optional<Path> binOf(String variable) {
		return Optional.ofNullable(environment.get(variable)).filter(home -> !home.isBlank())
				.map(home -> Path.of(home, "bin"));
	}

	/** The unversioned folder first, as the administrator's choice, then the newest. */
	private List<Path> installed() {
		try (Stream<Path> entries = Files.list(installRoot)) {
			return entries.filter(entry -> entry.getFileName().toString().matches("cuda(-\\d{1,4}(\\.\\d{1,4})*)?"))
					.sorted(Comparator.comparing(ToolkitFinder::version, Arrays::compare).reversed())
					.map(entry -> entry.resolve("bin")).toList();
		} catch (IOException e) {
			return List.of();
		}
	}

	private static int[] version(Path folder) {
		String[] parts = folder.getFileName().toString().split("[-.]");
		return parts.length == 1 ? new int[] {Integer.MAX_VALUE}
				: Arrays.stream(parts).skip(1).mapToInt(Integer::parseInt).toArray();
	}
}
