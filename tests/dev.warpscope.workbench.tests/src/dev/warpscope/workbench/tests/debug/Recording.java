package dev.warpscope.workbench.tests.debug;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import dev.warpscope.core.process.ProcessTree;
import dev.warpscope.tests.support.Checkout;
import dev.warpscope.tests.support.Tools;

/** Has a real cuda-gdb answer, one command at a time, and writes the conversation down for {@link Replay}. */
final class Recording implements StandInDebugger.Answers, AutoCloseable {
	/** Stands for the checkout's path in a recording. */
	static final String CHECKOUT = "/checkout";

	private final Path file;
	private final Process debugger;
	private final BufferedReader output;
	private final Writer input;
	private final List<String> transcript = new ArrayList<>();

	Recording(Path file) throws IOException {
		this.file = file;
		debugger = new ProcessBuilder(Tools.debugger().toString(), "--interpreter", "mi2", "--nx", "-q")
				.redirectErrorStream(true).start();
		output = debugger.inputReader(StandardCharsets.UTF_8);
		input = debugger.outputWriter(StandardCharsets.UTF_8);
		readThrough("(gdb)");
	}

	@Override
	public synchronized List<String> to(String command) throws IOException {
		input.write(command + "\n");
		input.flush();
		List<String> lines = readThrough("^");
		if (lines.contains("^running")) {
			lines.addAll(readThrough("*stopped"));
		}
		lines.removeIf(line -> line.startsWith("=library-") || line.startsWith("(gdb)"));
		transcript.add("> " + command);
		lines.forEach(line -> transcript.add("< " + line));
		return lines;
	}

	@Override
	public void close() throws IOException {
		ProcessTree.kill(debugger.toHandle());
		synchronized (this) {
			Files.createDirectories(file.getParent());
			Files.write(file,
					transcript.stream().map(line -> line.replace(Checkout.root().toString(), CHECKOUT)).toList());
		}
	}

	private List<String> readThrough(String start) throws IOException {
		List<String> lines = new ArrayList<>();
		for (String line = output.readLine(); line != null; line = output.readLine()) {
			lines.add(line);
			if (line.startsWith(start)) {
				break;
			}
		}
		return lines;
	}
}
