package dev.warpscope.tests.support;

import java.nio.file.Files;
import java.nio.file.Path;

/** The source checkout that the tests run in. */
public final class Checkout {
	private Checkout() {
	}

	/** The top folder: the property {@code warpscope.root}, or the nearest one above the working directory. */
	public static Path root() {
		Path folder = Path.of(System.getProperty("warpscope.root", "")).toAbsolutePath();
		while (folder != null && !Files.isDirectory(folder.resolve("tests/fixtures"))) {
			folder = folder.getParent();
		}
		if (folder == null) {
			throw new IllegalStateException("set -Dwarpscope.root to the checkout");
		}
		return folder;
	}

	/** A file under {@code tests/fixtures}. */
	public static Path fixture(String path) {
		return root().resolve("tests/fixtures").resolve(path);
	}
}
