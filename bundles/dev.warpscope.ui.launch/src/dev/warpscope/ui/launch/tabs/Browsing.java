package dev.warpscope.ui.launch.tabs;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IPath;
import org.eclipse.debug.ui.StringVariableSelectionDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.model.WorkbenchLabelProvider;

/** The dialogs behind the tabs' buttons. Each gives the text for a field, or nothing if it was cancelled. */
final class Browsing {
	private Browsing() {
	}

	static Optional<String> project(Shell shell) {
		ElementListSelectionDialog dialog = new ElementListSelectionDialog(shell, new WorkbenchLabelProvider());
		dialog.setTitle(Messages.CHOOSE_PROJECT.text());
		dialog.setMessage(Messages.CHOOSE_PROJECT_MESSAGE.text());
		dialog.setElements(openProjects().toArray());
		return dialog.open() == Window.OK ? Optional.of(((IProject) dialog.getFirstResult()).getName())
				: Optional.empty();
	}

	/** A file in the project is named relative to it, so that the configuration can be shared. */
	static Optional<String> file(Shell shell, String projectName, String current) {
		Optional<IPath> base = openProjects().filter(project -> project.getName().equals(projectName.strip()))
				.findFirst().map(IProject::getLocation);
		FileDialog dialog = new FileDialog(shell, SWT.OPEN);
		File known = new File(current);
		dialog.setFilterPath(known.isAbsolute() ? known.getParent() : base.map(IPath::toOSString).orElse(null));
		return Optional.ofNullable(dialog.open()).map(Path::of).map(file -> base.map(IPath::toFile).map(File::toPath)
				.filter(file::startsWith).map(folder -> folder.relativize(file)).orElse(file).toString());
	}

	static Optional<String> folder(Shell shell, String current) {
		DirectoryDialog dialog = new DirectoryDialog(shell);
		dialog.setFilterPath(current);
		return Optional.ofNullable(dialog.open());
	}

	static Optional<String> variable(Shell shell) {
		StringVariableSelectionDialog dialog = new StringVariableSelectionDialog(shell);
		return dialog.open() == Window.OK ? Optional.ofNullable(dialog.getVariableExpression()) : Optional.empty();
	}

	private static Stream<IProject> openProjects() {
		return Stream.of(ResourcesPlugin.getWorkspace().getRoot().getProjects()).filter(IProject::isOpen);
	}
}
