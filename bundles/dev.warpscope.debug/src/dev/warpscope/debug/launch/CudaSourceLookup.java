package dev.warpscope.debug.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import org.eclipse.cdt.dsf.gdb.launching.GdbSourceLookupDirector;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Path;
import org.eclipse.debug.core.sourcelookup.ISourceLookupParticipant;

import dev.warpscope.debug.settings.LaunchTarget;

/**
 * CDT's source lookup, and where that finds nothing, the project's only file of the same name: a dump names its sources
 * as they lay on the machine that built the program.
 */
final class CudaSourceLookup extends GdbSourceLookupDirector {
	CudaSourceLookup(DsfSession session) {
		super(session);
	}

	@Override
	protected List<Object> doSourceLookup(Object element) {
		List<Object> found = super.doSourceLookup(element);
		try {
			return found.isEmpty() ? namesakes(element) : found;
		} catch (CoreException e) {
			// The frame or the project has gone meanwhile; the user gets the usual "source not found".
			return found;
		}
	}

	private List<Object> namesakes(Object element) throws CoreException {
		ISourceLookupParticipant[] participants = getParticipants();
		String path = participants.length == 0 ? null : participants[0].getSourceName(element);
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
