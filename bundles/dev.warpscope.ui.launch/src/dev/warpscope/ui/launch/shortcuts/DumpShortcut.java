package dev.warpscope.ui.launch.shortcuts;

import java.nio.file.Path;
import java.util.List;

import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.IPath;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.ui.IEditorLauncher;

/** Opens a GPU core dump, from Debug As and as the "editor" that a double-click starts. */
public final class DumpShortcut extends ResourceShortcut implements IEditorLauncher {
	/** Debugs a dump anywhere on this machine. Call this on the UI thread. */
	public static void open(Path dump) {
		Launcher.launch(Configurations.ofDump(dump), () -> Configurations.createForDump(dump));
	}

	@Override
	public void open(IPath file) {
		open(file.toFile().toPath());
	}

	@Override
	void launch(IResource resource) {
		Launcher.launch(existing(resource), () -> Configurations.create(resource));
	}

	@Override
	List<ILaunchConfiguration> existing(IResource resource) {
		return Configurations.ofDump(Programs.location(resource));
	}
}
