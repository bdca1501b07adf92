package dev.warpscope.workbench.tests.debug;

import org.eclipse.core.runtime.preferences.InstanceScope;

import dev.warpscope.debug.settings.Preferences;

/** Shortens one of the product's time limits for the length of a test. */
record ShortLimit(Preferences.Limit limit, int seconds) implements AutoCloseable {
	ShortLimit {
		InstanceScope.INSTANCE.getNode(Preferences.NODE).putInt(limit.key(), seconds);
	}

	@Override
	public void close() {
		InstanceScope.INSTANCE.getNode(Preferences.NODE).remove(limit.key());
	}
}
