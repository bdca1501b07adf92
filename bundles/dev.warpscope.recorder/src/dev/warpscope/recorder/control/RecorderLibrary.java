package dev.warpscope.recorder.control;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

import dev.warpscope.core.model.UserCode;

/** The library that records a program, unpacked where the system's loader can load it. */
public record RecorderLibrary(Path file) {
	/** The empty function that the recorder calls to pause. A debugger sets a pending breakpoint on it. */
	public static final String PAUSE_FUNCTION = "warpscope_pause";
	/** The name of the library's file. */
	public static final String NAME = UserCode.RECORDER_LIBRARY;

	/** The loader splits its list at spaces and colons, and replaces words that start with a dollar sign. */
	private static final Pattern UNLOADABLE = Pattern.compile("[\\s:$]");
	/** The driver's functions that the recorder calls by itself, and expects to fail. */
	private static final Set<String> QUESTIONS = Set.of("cuKernelGetName", "cuFuncGetName", "cuKernelGetParamInfo",
			"cuFuncGetParamInfo");

	/**
	 * Writes the library into a private folder, which must stay for as long as the program may start others.
	 *
	 * @throws IOException if it cannot be used on this machine or from there; the message says why
	 */
	public static RecorderLibrary unpackInto(Path folder) throws IOException {
		if (!isRightMachine()) {
			throw new IOException(
					Messages.WRONG_MACHINE.text(System.getProperty("os.name"), System.getProperty("os.arch")));
		}
		Path file = folder.toAbsolutePath().resolve(NAME);
		if (UNLOADABLE.matcher(file.toString()).find()) {
			throw new IOException(Messages.BAD_PATH.text(folder));
		}
		try (InputStream content = RecorderLibrary.class.getResourceAsStream("/linux-x86_64/" + NAME)) {
			if (content == null) {
				throw new IOException(Messages.NOT_BUILT.text());
			}
			Files.copy(content, file);
		}
		Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r-x------"));
		if (!Files.isExecutable(file)) {
			throw new IOException(Messages.NO_EXECUTION.text(folder));
		}
		return new RecorderLibrary(file);
	}

	/** Whether it is there, on a path that the loader can take. */
	public boolean isLoadable() {
		return isRightMachine() && !UNLOADABLE.matcher(file.toString()).find() && Files.isExecutable(file);
	}

	/** Whether a failed call of this driver function can be the recorder's own question about a kernel. */
	public static boolean asks(String function) {
		return QUESTIONS.contains(function);
	}

	/**
	 * The variables to set, so that a program and all that it starts leave their records in a folder.
	 *
	 * @param environment what the program would have without the recorder
	 */
	public Map<String, String> variables(Path records, Map<String, String> environment) {
		// The user's own libraries come first, as they would without us. AddressSanitizer refuses to come after any.
		return Map.of("WARPSCOPE_RECORD", records.toAbsolutePath().toString(),
				"LD_PRELOAD", appended(environment.get("LD_PRELOAD"), file.toString()),
				"ASAN_OPTIONS", appended(environment.get("ASAN_OPTIONS"), "verify_asan_link_order=0"));
	}

	private static boolean isRightMachine() {
		return "Linux".equals(System.getProperty("os.name")) && "amd64".equals(System.getProperty("os.arch"));
	}

	private static String appended(String list, String item) {
		return list == null || list.isBlank() ? item : list + ":" + item;
	}
}
