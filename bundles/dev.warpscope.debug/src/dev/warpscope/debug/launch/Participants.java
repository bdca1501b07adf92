package dev.warpscope.debug.launch;

import java.util.ArrayList;
import java.util.List;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;

import dev.warpscope.debug.session.LaunchParticipant;

/** The extension point {@code dev.warpscope.debug.participants}. */
final class Participants {
	private Participants() {
	}

	static List<LaunchParticipant> create() throws CoreException {
		List<LaunchParticipant> participants = new ArrayList<>();
		for (IConfigurationElement element : Platform.getExtensionRegistry()
				.getConfigurationElementsFor("dev.warpscope.debug.participants")) {
			participants.add((LaunchParticipant) element.createExecutableExtension("class"));
		}
		return participants;
	}
}
