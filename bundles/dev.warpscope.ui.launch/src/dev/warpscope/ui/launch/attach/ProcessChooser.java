package dev.warpscope.ui.launch.attach;

import java.io.File;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.ui.PlatformUI;

import dev.warpscope.core.process.Machine;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.LaunchParticipant;
import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.ui.common.Ui;

/** Asks for the process when an attach configuration names none. The answer holds for this launch only. */
public final class ProcessChooser implements LaunchParticipant {
	private Optional<RunningProcess> chosen = Optional.empty();

	@Override
	public boolean beforeLaunch(ILaunchConfiguration configuration, IProgressMonitor monitor) throws CoreException {
		if (Settings.MODE.get(configuration) != Mode.ATTACH || Settings.PROCESS_ID.get(configuration) >= 0
				|| !PlatformUI.isWorkbenchRunning()) {
			return true;
		}
		Machine machine = new LaunchTarget(configuration).machine();
		String program = new File(Settings.PROGRAM.get(configuration)).getName();
		PlatformUI.getWorkbench().getDisplay()
				.syncExec(() -> chosen = new ProcessDialog(Ui.shell(), machine, program).choose());
		return chosen.isPresent();
	}

	@Override
	public void sessionCreated(CudaSession session) {
		chosen.ifPresent(
				process -> session.launch().setAttribute(Settings.PROCESS_ID.key(), String.valueOf(process.id())));
	}
}
