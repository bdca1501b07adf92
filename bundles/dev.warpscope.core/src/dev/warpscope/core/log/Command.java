package dev.warpscope.core.log;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a command to the debugger means for the lines that follow it. */
enum Command {
	STEP("s|n|si|ni|step|next|stepi|nexti|u|until|advance|fin|finish|(?:step|next)-instruction"),
	RESUME("c|cont|continue|fg|signal|jump"),
	START("r|run|start|attach|target|core|core-file"),
	PRINT("p|print|output|inspect|call"),
	OTHER("");

	private static final Pattern WORD = Pattern.compile("[a-z-]{1,24}");

	private final Pattern names;

	Command(String names) {
		this.names = Pattern.compile(names);
	}

	static Command of(String line) {
		Matcher word = WORD.matcher(line);
		String name = word.lookingAt() ? word.group() : "";
		return Arrays.stream(values()).filter(command -> command.names.matcher(name).matches()).findFirst()
				.orElse(OTHER);
	}

	boolean resumes() {
		return this == STEP || this == RESUME || this == START;
	}
}
