package dev.warpscope.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A finished command. */
record Run(int status, String output, String errors) {
	private static final int LIMIT_MINUTES = 10;

	/** Runs a command in a folder, with these variables added to the environment. */
	static Run of(Path folder, Map<String, String> variables, List<String> command) {
		try {
			Path output = Files.createTempFile(folder, "output", ".txt");
			Path errors = Files.createTempFile(folder, "errors", ".txt");
			ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile())
					.redirectOutput(output.toFile()).redirectError(errors.toFile());
			builder.environment().putAll(variables);
			Process process = builder.start();
			process.getOutputStream().close();
			if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
				process.descendants().forEach(ProcessHandle::destroyForcibly);
				process.destroyForcibly();
				fail(command + " did not end: " + Files.readString(output) + Files.readString(errors));
			}
			return new Run(process.exitValue(), Files.readString(output), Files.readString(errors));
		} catch (IOException e) {
			throw new UncheckedIOException(e);
		} catch (InterruptedException e) {
			throw new IllegalStateException(e);
		}
	}

	Run expect(int expected) {
		assertEquals(expected, status, this::toString);
		return this;
	}
}
