package dev.warpscope.core.toolkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The folders in which CUDA tools are looked for, best first, and the debugger among them. */
public record Toolkit(Optional<Path> debugger, List<Path> folders) {
	/** Copies the folders. */
	public Toolkit {
		folders = List.copyOf(folders);
	}

	/** The first executable of this name, such as {@code nvcc} or {@code cuobjdump}. */
	public Optional<Path> tool(String name) {
		return folders.stream().map(folder -> folder.resolve(name)).filter(Toolkit::isProgram).findFirst();
	}

	/** A PATH on which cuda-gdb finds the tools that it disassembles with. */
	public Map<String, String> environment() {
		return Map.of("PATH", folders.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
	}

	static boolean isProgram(Path file) {
		return Files.isRegularFile(file) && Files.isExecutable(file);
	}
}
