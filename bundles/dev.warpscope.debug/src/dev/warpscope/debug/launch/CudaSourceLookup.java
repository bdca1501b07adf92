package dev.warpscope.debug.launch;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import org.eclipse.cdt.dsf.gdb.launching.GdbSourceLookupDirector;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Path;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.sourcelookup.ISourceLookupParticipant;
import org.eclipse.debug.core.sourcelookup.containers.LocalFileStorage;

import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;

/**
 * CDT's source lookup, and where that finds nothing, the project's only file of the same name, or the one beside the
 * dump: a dump names its sources as they lay on the machine that built the program.
 */
final class CudaSourceLookup extends GdbSourceLookupDirector {
	CudaSourceLookup(DsfSession session) {
		super(session);
	}

	@Override
	protected List<Object> doSourceLookup(Object element) {
		List<Object> found = super.doSourceLookup(element);
		try {
			ISourceLookupParticipant[] participants = getParticipants();
			if (!found.isEmpty() || participants.length == 0) {
				return found;
			}
			String path = participants[0].getSourceName(element);
			List<Object> inProject = namesakes(path);
			return inProject.isEmpty() ? besideDump(path) : inProject;
		} catch (CoreException e) {
			// The frame or the project has gone meanwhile; the user gets the usual "source not found".
			return found;
		}
	}

	/**
	 * The name under which a breakpoint is set. A program on another machine was rarely built from the project's own
	 * folder, so without a mapping its file name has to do, where that is unique. It also has to for a path with a
	 * double quote, which the debugger's locations cannot hold.
	 */
	@Override
	public IPath getCompilationPath(String source) {
		IPath mapped = super.getCompilationPath(source);
		IPath name = new Path(new File(source).getName());
		if ((mapped == null ? source : mapped.toString()).contains("\"")) {
			return name;
		}
		ILaunchConfiguration configuration = getLaunchConfiguration();
		try {
			boolean elsewhere = configuration != null && (Settings.MODE.get(configuration) == Mode.SERVER
					|| !Settings.COMMAND_PREFIX.get(configuration).isBlank());
			boolean unmapped = mapped == null || mapped.equals(new Path(source));
			return elsewhere && unmapped && namesakes(source).stream()
					.anyMatch(file -> new Path(source).equals(((IResource) file).getLocation())) ? name : mapped;
		} catch (CoreException e) {
			return mapped;
		}
	}

	private List<Object> besideDump(String path) throws CoreException {
		List<Object> files = new ArrayList<>();
		ILaunchConfiguration configuration = getLaunchConfiguration();
		if (path != null && configuration != null && Settings.MODE.get(configuration) == Mode.DUMP) {
			new LaunchTarget(configuration).dump().map(dump -> dump.resolveSibling(new File(path).getName()).toFile())
					.filter(File::isFile).map(LocalFileStorage::new).ifPresent(files::add);
		}
		return files;
	}

	private List<Object> namesakes(String path) throws CoreException {
		Optional<IProject> project = getLaunchConfiguration() == null ? Optional.empty()
				: new LaunchTarget(getLaunchConfiguration()).project();
		List<Object> files = new ArrayList<>();
		if (path != null && project.isPresent()) {
			String name = new Path(path).lastSegment();
			project.get().accept(resource -> {
				if (resource.getType() == IResource.FILE && resource.getName().equals(name)) {
					files.add(resource.requestResource());
				}
				return true;
			}, IResource.NONE);
		}
		return files.size() == 1 ? files : new ArrayList<>();
	}
}
