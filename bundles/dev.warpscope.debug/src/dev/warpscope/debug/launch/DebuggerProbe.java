package dev.warpscope.debug.launch;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.warpscope.core.InputException;
import dev.warpscope.core.process.Machine;
import dev.warpscope.core.process.ToolResult;

/** Tries the debugger before it is relied on. */
final class DebuggerProbe {
	private static final Duration LIMIT = Duration.ofSeconds(60);
	private static final Pattern BASE = Pattern.compile("GNU gdb (?:\\([^)]*\\) )?(\\d+(?:\\.\\d+)+)");

	private DebuggerProbe() {
	}

	/** The version of GDB that it is based on, by which CDT chooses its services. */
	static String gdbVersion(Machine machine, String debugger, Map<String, String> environment,
			BooleanSupplier cancelled) throws InputException {
		ToolResult result = machine.run(List.of(debugger, "--version"), environment, LIMIT, cancelled);
		String said = (result.errors() + result.output()).strip();
		if (result.outcome() == ToolResult.Outcome.NOT_STARTED) {
			throw new InputException(Messages.NO_DEBUGGER.text(debugger));
		}
		if (result.outcome() == ToolResult.Outcome.TIMED_OUT) {
			throw new InputException(Messages.DEBUGGER_SILENT.text(debugger, LIMIT.toSeconds()));
		}
		Matcher version = BASE.matcher(result.output());
		if (!result.succeeded() || !version.find()) {
			throw new InputException(Messages.DEBUGGER_BROKEN.text(debugger, said));
		}
		if (!result.output().contains("NVIDIA")) {
			throw new InputException(Messages.PLAIN_GDB.text(debugger));
		}
		return version.group(1);
	}
}
