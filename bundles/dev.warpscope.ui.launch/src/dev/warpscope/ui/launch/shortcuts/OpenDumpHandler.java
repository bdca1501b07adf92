package dev.warpscope.ui.launch.shortcuts;

import java.nio.file.Path;
import java.util.Optional;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;

import dev.warpscope.ui.common.Ui;

/** File &gt; Open GPU Core Dump. The file is asked for unless the command's parameter names it. */
public final class OpenDumpHandler extends AbstractHandler {
	private static final String FILE = "dev.warpscope.ui.launch.openDump.file";

	@Override
	public Object execute(ExecutionEvent event) {
		Optional.ofNullable(event.getParameter(FILE)).or(OpenDumpHandler::ask).map(Path::of).map(Path::toAbsolutePath)
				.ifPresent(DumpShortcut::open);
		return null;
	}

	private static Optional<String> ask() {
		FileDialog dialog = new FileDialog(Ui.shell(), SWT.OPEN);
		dialog.setText(Messages.OPEN_DUMP.text());
		dialog.setFilterExtensions(new String[] {"*.nvcudmp;*.nvcudmp.xz;*.nvcudmp.gz", "*"});
		dialog.setFilterNames(new String[] {Messages.DUMPS.text(), Messages.ALL_FILES.text()});
		return Optional.ofNullable(dialog.open());
	}
}
