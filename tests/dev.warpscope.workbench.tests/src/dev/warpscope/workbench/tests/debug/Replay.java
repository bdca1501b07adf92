package dev.warpscope.workbench.tests.debug;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

import dev.warpscope.tests.support.Checkout;

/**
 * Answers from a {@link Recording}. An answer is given only at the stop, and in the thread and frame, at which it was
 * recorded; any other command is refused and noted.
 */
final class Replay implements StandInDebugger.Answers {
	/** Commands that name this machine's terminal or build folder. */
	private static final Pattern LOCAL = Pattern
			.compile("^(-inferior-tty-set|-file-exec-and-symbols|-environment-cd) .*");
	/** The source file in a breakpoint's location, with its quotes if the checkout's path needs them. */
	private static final Pattern SOURCE = Pattern.compile("(-f) .*/(\\w+\\.cu)\\W*:(\\d+)\"?$");
	/** Commands that need no focus, and that CDT sends when it likes. */
	private static final Pattern ANY_TIME = Pattern
			.compile("^-(list-thread-groups|break-delete|break-list|var-delete|gdb-exit|cuda-info-kernels).*");
	private static final Pattern SWITCH = Pattern.compile("^(-cuda-focus-switch|-thread-select) .*");

	private final Map<Situation, Deque<List<String>>> answers = new HashMap<>();
	private final List<String> unanswered = new CopyOnWriteArrayList<>();
	private Position position = new Position();

	private record Situation(int stop, String thread, String frame, String command) {
	}

	Replay(Path recording) throws IOException {
		List<String> answer = new ArrayList<>();
		for (String line : Files.readAllLines(recording)) {
			if (line.startsWith("> ")) {
				answer = new ArrayList<>();
				answers.computeIfAbsent(position.enter(line.substring(2)), key -> new ArrayDeque<>()).add(answer);
			} else {
				answer.add(line.substring(2).replace(Recording.CHECKOUT, Checkout.root().toString()));
			}
		}
		position = new Position();
	}

	List<String> unanswered() {
		return List.copyOf(unanswered);
	}

	@Override
	public List<String> to(String command) {
		Situation situation = position.enter(command);
		Deque<List<String>> recorded = answers.get(situation);
		if (recorded == null) {
			unanswered.add(situation.toString());
			return List.of("^error,msg=\"not in the recording\"");
		}
		return recorded.size() > 1 ? recorded.remove() : recorded.element();
	}

	/** Follows the stop and the focus through a conversation. */
	private static final class Position {
		private int stop;
		private String thread = "";
		private String frame = "";

		Situation enter(String sent) {
			String command = SOURCE.matcher(LOCAL.matcher(sent).replaceFirst("$1")).replaceFirst("$1 $2:$3");
			if (ANY_TIME.matcher(command).matches()) {
				return new Situation(0, "", "", command);
			}
			if (SWITCH.matcher(command).matches()) {
				thread = command;
				frame = "";
			} else if (command.startsWith("-stack-select-frame")) {
				frame = command;
			}
			boolean ownFocus = command.contains(" --thread");
			Situation situation = new Situation(stop, ownFocus ? "" : thread, ownFocus ? "" : frame, command);
			if (command.startsWith("-exec-")) {
				stop++;
				thread = "";
				frame = "";
			}
			return situation;
		}
	}
}
