package dev.warpscope.project.errors;

import java.util.Optional;

import org.eclipse.cdt.core.ErrorParserManager;
import org.eclipse.cdt.core.IErrorParser2;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.IPath;

/** Makes markers of what nvcc, ptxas and nvlink print. CDT shares one instance among builds, so it keeps no state. */
public final class NvccErrorParser implements IErrorParser2 {
	@Override
	public int getProcessLineBehaviour() {
		// Messages about templates are long.
		return KEEP_LONGLINES;
	}

	@Override
	public boolean processLine(String line, ErrorParserManager build) {
		Optional<BuildMessage> parsed = BuildMessage.parse(line);
		parsed.ifPresent(message -> mark(message, build));
		return parsed.isPresent();
	}

	private static void mark(BuildMessage message, ErrorParserManager build) {
		if (message.place() instanceof BuildMessage.Line place) {
			IFile file = build.findFileName(place.file());
			IPath outside = file == null ? org.eclipse.core.runtime.Path.fromOSString(place.file()) : null;
			build.generateExternalMarker(file, place.line(), message.text(), message.severity(), null, outside);
		} else {
			SourceSearch.Hit hit = new SourceSearch(build.getProject()).find(message.place());
			build.generateMarker(hit.resource(), hit.line(), message.text(), message.severity(), null);
		}
	}
}
