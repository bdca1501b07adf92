package dev.warpscope.core.process;

import java.util.List;

/** Ends a child process together with everything that it started. */
public final class ProcessTree {
	private ProcessTree() {
	}

	/** Kills the process and its descendants at once. */
	public static void kill(ProcessHandle root) {
		List<ProcessHandle> descendants = root.descendants().toList();
		root.destroyForcibly();
		descendants.forEach(ProcessHandle::destroyForcibly);
	}
}
