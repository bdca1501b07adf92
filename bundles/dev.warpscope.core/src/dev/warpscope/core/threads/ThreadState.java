package dev.warpscope.core.threads;

/** What a resident thread is doing. Each is in exactly one state. */
public enum ThreadState {
	/** It runs its warp's current instruction. */
	ACTIVE(Messages.ACTIVE),
	/** It waits while other lanes of its warp run another path. */
	DIVERGENT(Messages.DIVERGENT),
	/** The debugger reports an exception for it. After a warp's exception, that is true of all its lanes. */
	FAULTED(Messages.FAULTED);

	private final Messages label;

	ThreadState(Messages label) {
		this.label = label;
	}

	public String label() {
		return label.text();
	}
}
