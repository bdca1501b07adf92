package dev.warpscope.debug.service.command;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

import org.eclipse.cdt.dsf.mi.service.command.commands.MICommand;
import org.eclipse.cdt.dsf.mi.service.command.commands.MIVarDelete;

import dev.warpscope.core.model.FrameRef;

/** Remembers the frame of each variable object. DSF names it when creating the object, but in no later command. */
final class VariableOwners {
	private final Map<String, FrameRef> frames = new HashMap<>();

	void created(String name, FrameRef frame) {
		frames.put(name, frame);
	}

	/** Whether a command is for an object that was discarded while a request about it was under way. */
	static boolean isOrphan(MICommand<?> command) {
		return command.getOperation().startsWith("-var-")
				&& Arrays.stream(command.getParameters()).anyMatch(Objects::isNull);
	}

	/** The frame in which a {@code -var-…} command must run; deleting an object needs none, and forgets it. */
	Optional<FrameRef> frameFor(MICommand<?> command) {
		if (!command.getOperation().startsWith("-var-")) {
			return Optional.empty();
		}
		if (command instanceof MIVarDelete) {
			Arrays.stream(command.getParameters()).forEach(frames::remove);
			return Optional.empty();
		}
		// A child's name is its root's, a dot and more.
		return Arrays.stream(command.getParameters()).map(name -> frames.get(name.split("\\.", 2)[0]))
				.filter(Objects::nonNull).findFirst();
	}
}
