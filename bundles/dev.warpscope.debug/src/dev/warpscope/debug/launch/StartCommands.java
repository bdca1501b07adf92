package dev.warpscope.debug.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;

import dev.warpscope.core.process.Shell;
import dev.warpscope.debug.mi.MiCommand;
import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.settings.Settings;

/** What a launch configuration asks of a fresh debugger. */
record StartCommands(LaunchTarget target) {
	/** Settings that some cuda-gdb lacks; a refusal is no reason to give up. */
	List<MiCommand> optional() throws CoreException {
		ILaunchConfiguration configuration = target.configuration();
		List<MiCommand> commands = new ArrayList<>();
		List.of("mi-async on", "breakpoint pending on", "print object on", "print sevenbit-strings on",
				"host-charset UTF-8", "target-charset UTF-8", "python print-stack none", "debuginfod enabled off",
				"dprintf-style gdb").forEach(setting -> commands.add(set(setting)));
		commands.add(MiCommand.of("-enable-pretty-printing"));
		if (Settings.STOP_AT_KERNELS.get(configuration)) {
			commands.add(set("cuda break_on_launch application"));
		}
		if (Settings.STOP_ON_API_ERRORS.get(configuration)) {
			commands.add(set("cuda api_failures stop"));
		}
		if (Settings.SOFTWARE_PREEMPTION.get(configuration)) {
			commands.add(set("cuda software_preemption on"));
		}
		return commands;
	}

	/** Folder, environment and arguments of a program that the debugger starts. */
	List<MiCommand> surroundings() throws CoreException {
		List<MiCommand> commands = new ArrayList<>();
		target.workingDirectory().ifPresent(folder -> commands.add(MiCommand.of("-environment-cd", folder)));
		if (!target.configuration().getAttribute(ILaunchManager.ATTR_APPEND_ENVIRONMENT_VARIABLES, true)) {
			commands.add(MiCommand.console("unset environment"));
		}
		for (Map.Entry<String, String> variable : target.environment().entrySet()) {
			commands.add(line("set environment " + variable.getKey() + "=" + variable.getValue()));
		}
		// With no terminal of its own, the program must not read our commands or write into the answers.
		String streams = target.machine().isLocal() ? "" : " </dev/null >&2";
		commands.add(line("set args " + Shell.join(target.arguments()) + streams));
		return commands;
	}

	/** The user's own commands. */
	List<String> usersOwn() throws CoreException {
		return Settings.STARTUP_COMMANDS.get(target.configuration()).lines().map(String::strip)
				.filter(line -> !line.isEmpty() && !line.startsWith("#")).toList();
	}

	static MiCommand line(String command) throws CoreException {
		if (command.lines().count() > 1 || command.endsWith("\n") || command.endsWith("\r")) {
			throw new CoreException(Status.error(Messages.LINE_BREAK.text(command)));
		}
		return MiCommand.console(command);
	}

	private static MiCommand set(String setting) {
		return new MiCommand("-gdb-set", List.of(setting.split(" ")));
	}
}
