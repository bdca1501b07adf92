package dev.warpscope.ui.diagnostics.commands;

import java.util.List;
import java.util.Optional;

import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.ui.handlers.HandlerUtil;

import dev.warpscope.core.InputException;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.ui.common.ActiveSession;
import dev.warpscope.ui.diagnostics.launch.Relaunch;

/** Finds the session that a command is about. */
final class Sessions {
	private Sessions() {
	}

	/** The one that is selected in the Debug view, else the only one. */
	static Optional<CudaSession> meant(ExecutionEvent event) {
		List<CudaSession> live = Relaunch.liveSessions();
		return Optional.ofNullable(HandlerUtil.getActiveWorkbenchWindow(event)).flatMap(ActiveSession::in)
				.filter(live::contains).or(() -> live.size() == 1 ? Optional.of(live.get(0)) : Optional.empty());
	}

	static CudaSession require(Optional<CudaSession> session) throws InputException {
		return session.orElseThrow(() -> new InputException(
				(Relaunch.liveSessions().isEmpty() ? Messages.NO_SESSION : Messages.WHICH_SESSION).text()));
	}
}
