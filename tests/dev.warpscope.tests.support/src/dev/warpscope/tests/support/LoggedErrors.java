package dev.warpscope.tests.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;

/** The errors that reach the Error Log while this is open. */
public final class LoggedErrors implements AutoCloseable {
	private final List<String> messages = new CopyOnWriteArrayList<>();
	private final ILogListener listener = (status, plugin) -> {
		if (status.matches(IStatus.ERROR)) {
			messages.add(status.getMessage());
		}
	};

	public LoggedErrors() {
		Platform.addLogListener(listener);
	}

	public List<String> messages() {
		return List.copyOf(messages);
	}

	@Override
	public void close() {
		Platform.removeLogListener(listener);
	}
}
