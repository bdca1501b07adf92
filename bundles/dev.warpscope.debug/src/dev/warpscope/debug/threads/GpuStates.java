package dev.warpscope.debug.threads;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

import dev.warpscope.core.model.GpuFocus;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.SessionListener;

/** Keeps the {@link GpuState} of each session's current stop, and lets it go when the program resumes or ends. */
public final class GpuStates {
	private static final Map<CudaSession, Entry> CURRENT = new HashMap<>();

	private record Entry(CudaSession session, Stop stop, GpuState state) implements SessionListener {
		@Override
		public void resumed() {
			drop(this);
		}

		@Override
		public void ended() {
			drop(this);
		}
	}

	private GpuStates() {
	}

	/** The state at the session's stop; empty while it runs. */
	public static synchronized Optional<GpuState> of(CudaSession session) {
		return session.stop().map(stop -> {
			Entry known = CURRENT.get(session);
			if (known != null && known.stop() == stop) {
				return known.state();
			}
			forget(session);
			Entry entry = new Entry(session, stop, new GpuState(session.debugger(), suspect(stop)));
			CURRENT.put(session, entry);
			session.addListener(entry);
			if (session.isEnded()) {
				drop(entry);
			}
			return entry.state();
		});
	}

	/** Throws away what is known, so that the debugger is asked again. */
	public static synchronized void forget(CudaSession session) {
		Optional.ofNullable(CURRENT.get(session)).ifPresent(GpuStates::drop);
	}

	private static synchronized void drop(Entry entry) {
		CURRENT.remove(entry.session(), entry);
		entry.session().removeListener(entry);
	}

	private static Optional<GpuThreadId> suspect(Stop stop) {
		boolean canBeFault = stop.reason() == Stop.Reason.DUMP || stop.reason() == Stop.Reason.ATTACH
				|| stop.signal().filter(Stop.Signal::isGpuException).isPresent();
		return stop.gpu().filter(focus -> canBeFault).map(GpuFocus::thread);
	}
}
