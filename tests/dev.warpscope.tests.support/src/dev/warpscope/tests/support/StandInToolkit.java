package dev.warpscope.tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

import dev.warpscope.core.process.Shell;

/**
 * A toolkit folder with the real cuda-gdb and an nvidia-smi that prints saved output. Named as a launch's debugger, or
 * as the toolkit in the preferences, it makes the checks see GPUs that this machine does not have.
 */
public final class StandInToolkit {
	private StandInToolkit() {
	}

	/** Fills the folder, for a file in {@code tests/fixtures/nvidia-smi}, and returns it. */
	public static Path create(Path folder, String fixture) throws IOException {
		script(folder.resolve("cuda-gdb"), "exec " + Shell.quote(Tools.debugger().toString()) + " \"$@\"");
		Path saved = Checkout.fixture("nvidia-smi/" + fixture + ".xml");
		script(folder.resolve("nvidia-smi"), "[ \"$1\" = -q ] && exec cat " + Shell.quote(saved.toString()));
		return folder;
	}

	/** Writes an executable shell script. */
	public static Path script(Path file, String body) throws IOException {
		Files.writeString(file, "#!/bin/sh\n" + body + "\n");
		return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
	}
}
