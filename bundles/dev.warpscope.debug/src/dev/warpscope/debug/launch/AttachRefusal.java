package dev.warpscope.debug.launch;

import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

import dev.warpscope.core.process.Machine;

/**
 * Says why Linux would not let the debugger trace a process, which it reports only as "Operation not permitted".
 *
 * @param process the text of the process's {@code /proc/PID/status}; blank if there is none
 * @param debugger the same of a process that runs as the debugger does
 * @param scope the text of Yama's {@code ptrace_scope}; blank on a system without it
 */
public record AttachRefusal(String process, String debugger, String scope) {
	private static final Duration LIMIT = Duration.ofSeconds(30);
	private static final String SEPARATOR = "\n--\n";
	private static final String SCRIPT = """
			for file in "$1/status" self/status sys/kernel/yama/ptrace_scope; do
				cat "/proc/$file" 2>/dev/null
				printf '\\n--\\n'
			done""";
	private static final int CAP_SYS_PTRACE = 19;
	private static final int HEX = 16;

	/** Asks the machine; empty if it does not answer. This blocks. */
	static Optional<AttachRefusal> read(Machine machine, int process, BooleanSupplier cancelled) {
		String[] files = machine.run(List.of("sh", "-c", SCRIPT, "sh", String.valueOf(process)), Map.of(), LIMIT,
				cancelled).output().split(SEPARATOR, -1);
		return files.length > 3 && !files[1].isBlank()
				? Optional.of(new AttachRefusal(files[0], files[1], files[2].strip())) : Optional.empty();
	}

	/** The cause and what to do about it, as far as the files show them. */
	public String explanation() {
		if (process.isBlank() || field(process, "State").startsWith("Z")) {
			return Messages.ATTACH_GONE.text();
		}
		String tracer = field(process, "TracerPid");
		if (tracer.matches("[1-9]\\d*")) {
			return Messages.ATTACH_TRACED.text(tracer);
		}
		if ("3".equals(scope)) {
			return Messages.ATTACH_FORBIDDEN.text();
		}
		return mayTraceAnything() ? Messages.ATTACH_UNEXPLAINED.text() : withoutPrivilege();
	}

	private String withoutPrivilege() {
		String user = field(debugger, "Uid").split("\\s+")[0];
		Optional<String> other = Stream.of(field(process, "Uid").split("\\s+")).filter(id -> !id.equals(user))
				.findFirst();
		if (other.isPresent()) {
			return Messages.ATTACH_OTHER_USER.text(other.get(), user);
		}
		return switch (scope) {
			case "1" -> Messages.ATTACH_DESCENDANTS_ONLY.text();
			case "2" -> Messages.ATTACH_ADMINISTRATORS_ONLY.text();
			default -> Messages.ATTACH_UNEXPLAINED.text();
		};
	}

	private boolean mayTraceAnything() {
		String capabilities = field(debugger, "CapEff");
		return capabilities.matches("\\p{XDigit}+") && new BigInteger(capabilities, HEX).testBit(CAP_SYS_PTRACE);
	}

	private static String field(String status, String name) {
		return status.lines().filter(line -> line.startsWith(name + ":")).findFirst()
				.map(line -> line.substring(name.length() + 1).strip()).orElse("");
	}
}
