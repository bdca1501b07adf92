package dev.warpscope.ui.debugview;

import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.commands.IDebugCommandRequest;
import org.eclipse.debug.core.commands.IEnabledStateRequest;
import org.eclipse.debug.core.commands.ITerminateHandler;

/**
 * Terminate ends the whole launch, whatever is selected in it. CDT's handler needs a debugger that has started and that
 * answers, and would leave an attached program running.
 */
record TerminateHandler(ILaunch launch) implements ITerminateHandler {
	@Override
	public void canExecute(IEnabledStateRequest request) {
		request.setEnabled(launch.canTerminate());
		request.done();
	}

	@Override
	public boolean execute(IDebugCommandRequest request) {
		try {
			launch.terminate();
		} catch (DebugException e) {
			request.setStatus(e.getStatus());
		}
		request.done();
		return false;
	}
}
