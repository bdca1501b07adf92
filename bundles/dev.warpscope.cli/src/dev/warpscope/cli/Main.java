package dev.warpscope.cli;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The process of the command line. Its launcher, {@code releng/package/warpscope}, tells it in system properties what
 * Java cannot find out by itself.
 */
public final class Main {
	private Main() {
	}

	/** Runs one command and exits. Output is UTF-8 whatever the locale. */
	public static void main(String[] arguments) {
		PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
		PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
		// What a library prints must not get into the JSON.
		System.setOut(err);
		prepareLibraries();
		boolean capable = !"dumb".equals(System.getenv("TERM"));
		boolean colour = capable && Boolean.getBoolean("warpscope.outputIsTerminal")
				&& System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
		boolean progress = capable && Boolean.getBoolean("warpscope.errorsAreTerminal");
		Shutdown shutdown = Shutdown.install(err, progress);
		int status = run(List.of(arguments),
				new Console(new FileInputStream(FileDescriptor.in), out, err, colour, progress, shutdown::hasBegun));
		shutdown.exit(Integer.getInteger("warpscope.statusOffset", 0) + status);
	}

	/** Runs one command, and returns the exit status: 0 without an error, 1 with one, 2 for unusable input. */
	public static int run(List<String> arguments, Console console) {
		return new Invocation(arguments, console).run();
	}

	/** Runs one command on streams that are no terminal. */
	public static int run(List<String> arguments, PrintStream out, PrintStream err) {
		return run(arguments, Console.plain(out, err));
	}

	private static void prepareLibraries() {
		// Loading the converters of these types would only slow the start.
		System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
		String folder = System.getProperty("warpscope.native");
		if (folder != null) {
			System.setProperty("ZstdNativePath",
					new File(folder, "zstd-" + System.getProperty("os.arch") + ".so").getAbsolutePath());
		}
	}
}
