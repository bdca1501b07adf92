package dev.warpscope.tests.support;

import java.nio.file.Path;

import org.eclipse.cdt.debug.core.CDIDebugModel;
import org.eclipse.cdt.debug.core.model.ICBreakpointType;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.model.IBreakpoint;

/** The workspace's breakpoints, as the editor's ruler makes them. */
public final class Breakpoints {
	private Breakpoints() {
	}

	public static IBreakpoint atLine(Path source, int line, String condition) throws CoreException {
		return CDIDebugModel.createLineBreakpoint(source.toString(), ResourcesPlugin.getWorkspace().getRoot(),
				ICBreakpointType.REGULAR, line, true, 0, condition, true);
	}

	public static IBreakpoint atFunction(String function) throws CoreException {
		return CDIDebugModel.createFunctionBreakpoint("", ResourcesPlugin.getWorkspace().getRoot(),
				ICBreakpointType.REGULAR, function, -1, -1, -1, true, 0, "", true);
	}

	public static void removeAll() throws CoreException {
		var manager = DebugPlugin.getDefault().getBreakpointManager();
		manager.removeBreakpoints(manager.getBreakpoints(), true);
	}
}
