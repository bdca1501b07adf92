package dev.warpscope.ui.diagnostics.commands;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.handlers.HandlerUtil;

import dev.warpscope.core.InputException;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.ui.diagnostics.launch.Relaunch;
import dev.warpscope.ui.diagnostics.work.Background;
import dev.warpscope.ui.diagnostics.work.Prompts;

/** "Write GPU Core Dump…": suspends the program, saves the state of its GPUs, and offers to open the file. */
public final class WriteDumpHandler extends AbstractHandler {
	private static final String FILE = "file";
	private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss");

	@Override
	public Object execute(ExecutionEvent event) {
		Optional<CudaSession> meant = Sessions.meant(event);
		String given = event.getParameter(FILE);
		return Background.run(HandlerUtil.getActiveShell(event), Messages.WRITE_DUMP.text(), (prompts, monitor) -> {
			CudaSession session = Sessions.require(meant);
			if (session.mode() == Mode.DUMP) {
				throw new InputException(Messages.ALREADY_A_DUMP.text());
			}
			ILaunchConfiguration configuration = session.launch().getLaunchConfiguration();
			// Before the question, or the program might end while the user picks a name.
			Background.await(session.suspend(), monitor);
			Path file = given == null ? askForFile(new LaunchTarget(configuration), prompts) : Path.of(given);
			monitor.beginTask(Messages.WRITING.text(file), IProgressMonitor.UNKNOWN);
			long modified = file.toFile().lastModified();
			Background.await(session.writeDump(file), monitor);
			// With nothing on a GPU, the debugger reports success and writes nothing.
			if (new LaunchTarget(configuration).machine().isLocal() && file.toFile().lastModified() == modified) {
				throw new InputException(Messages.NOTHING_WRITTEN.text(file));
			}
			if (prompts.confirm(Messages.DUMP_WRITTEN.text(file), Messages.OPEN_DUMP.text())) {
				new Relaunch(prompts, monitor).openDump(file, Optional.of(configuration));
			}
		});
	}

	private static Path askForFile(LaunchTarget target, Prompts prompts) throws CoreException {
		String name = target.program().map(program -> program.getFileName().toString()).orElse("core") + "-"
				+ TIME.format(LocalDateTime.now()) + ".nvcudmp";
		Optional<Path> folder = target.workingDirectory();
		String chosen = prompts.call(shell -> {
			if (target.machine().isLocal()) {
				FileDialog dialog = new FileDialog(shell, SWT.SAVE);
				dialog.setText(prompts.title());
				dialog.setOverwrite(true);
				dialog.setFileName(name);
				folder.map(Path::toString).ifPresent(dialog::setFilterPath);
				return dialog.open();
			}
			InputDialog dialog = new InputDialog(shell, prompts.title(), Messages.REMOTE_FILE.text(),
					folder.orElse(Path.of("/tmp")).resolve(name).toString(),
					path -> path.startsWith("/") ? null : Messages.NOT_ABSOLUTE.text());
			return dialog.open() == Window.OK ? dialog.getValue() : null;
		});
		if (chosen == null) {
			throw new OperationCanceledException();
		}
		return Path.of(chosen);
	}
}
