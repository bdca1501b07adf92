package dev.warpscope.ui.debugview;

import org.eclipse.cdt.debug.ui.CDebugUIPlugin;
import org.eclipse.cdt.debug.ui.debuggerconsole.IDebuggerConsole;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleListener;
import org.eclipse.ui.console.IOConsole;

import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.session.LaunchParticipant;

/**
 * Keeps a launch that is removed just as it ends from deadlocking the IDE. The platform takes a console's two locks in
 * one order when its last stream closes, and in the other when it is disposed of. So each of our debugger consoles gets
 * a spare stream, which only its disposal closes.
 */
public final class ConsoleKeeper implements LaunchParticipant {
	private static final IConsoleListener SPARE_STREAMS = new IConsoleListener() {
		@Override
		public void consolesAdded(IConsole[] consoles) {
			for (IConsole console : consoles) {
				if (console instanceof IOConsole streams && console instanceof IDebuggerConsole debugger
						&& CudaSessions.of(debugger.getLaunch()).isPresent()) {
					streams.newOutputStream();
				}
			}
		}

		@Override
		public void consolesRemoved(IConsole[] consoles) {
			// Disposal closes the spare.
		}
	};

	@Override
	public void sessionCreated(CudaSession session) {
		if (PlatformUI.isWorkbenchRunning()) {
			// CDT adds a listener only once.
			CDebugUIPlugin.getDebuggerConsoleManager().addConsoleListener(SPARE_STREAMS);
		}
	}
}
