package dev.warpscope.ui.threads.watch;

import java.util.List;

import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.osgi.service.prefs.BackingStoreException;

import dev.warpscope.core.threads.Expressions;

/** The watched expressions, which are kept in the workspace's preferences. */
final class Watches {
	private static final String NODE = "dev.warpscope.ui.threads";
	private static final String KEY = "watches";

	private Watches() {
	}

	static List<String> load() {
		return InstanceScope.INSTANCE.getNode(NODE).get(KEY, "").lines()
				.filter(expression -> Expressions.problem(expression).isEmpty()).distinct().toList();
	}

	static void save(List<String> expressions) {
		IEclipsePreferences node = InstanceScope.INSTANCE.getNode(NODE);
		node.put(KEY, String.join("\n", expressions));
		Job.createSystem(Messages.SAVING.text(), monitor -> {
			try {
				node.flush();
				return Status.OK_STATUS;
			} catch (BackingStoreException e) {
				return Status.error(Messages.NOT_SAVED.text(e.getMessage()), e);
			}
		}).schedule();
	}
}
