package dev.warpscope.ui.diagnostics.launch;

import java.util.Optional;

import org.eclipse.cdt.debug.core.CDIDebugModel;
import org.eclipse.cdt.debug.core.model.ICBreakpointType;
import org.eclipse.cdt.debug.core.model.ICLineBreakpoint;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.IBreakpointManager;
import org.eclipse.debug.core.model.IBreakpoint;

import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.threads.Expressions;
import dev.warpscope.ui.diagnostics.source.SourceFile;

/** Sets a breakpoint that stops one GPU thread only. It is an ordinary breakpoint, which the user can edit. */
public final class ThreadBreakpoint {
	private ThreadBreakpoint() {
	}

	/** Adds the breakpoint; one that this has set at the line before is turned to the new thread. */
	public static void set(Fix.DebugThread fix, Optional<SourceFile> file) throws CoreException {
		String handle = file.map(found -> found.path().toString()).orElse(fix.location().fileName());
		String condition = Expressions.only(fix.block(), fix.thread());
		IBreakpointManager manager = DebugPlugin.getDefault().getBreakpointManager();
		manager.setEnabled(true);
		for (IBreakpoint breakpoint : manager.getBreakpoints()) {
			if (breakpoint instanceof ICLineBreakpoint earlier && handle.equals(earlier.getSourceHandle())
					&& earlier.getLineNumber() == fix.location().line()
					&& Expressions.isOnlyOneThread(earlier.getCondition())) {
				earlier.setCondition(condition);
				earlier.setEnabled(true);
				return;
			}
		}
		IResource owner = file.flatMap(SourceFile::resource).map(IResource.class::cast)
				.orElse(ResourcesPlugin.getWorkspace().getRoot());
		CDIDebugModel.createLineBreakpoint(handle, owner, ICBreakpointType.REGULAR, fix.location().line(), true, 0,
				condition, true);
	}
}
