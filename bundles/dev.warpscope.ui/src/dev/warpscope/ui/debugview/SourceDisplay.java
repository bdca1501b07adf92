package dev.warpscope.ui.debugview;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

import org.eclipse.cdt.dsf.datamodel.AbstractDMEvent;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IExecutionDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IExitedDMEvent;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.cdt.dsf.debug.ui.sourcelookup.DsfSourceDisplayAdapter;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.SteppingController;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.debug.core.sourcelookup.ISourceLookupDirector;
import org.eclipse.ui.IWorkbenchPage;

import dev.warpscope.debug.service.command.GpuThreadContext;

/**
 * Marks the current line of one GPU thread only. CDT keeps a thread's mark until it exits or resumes, and hears of
 * neither when a step moves a GPU thread along with its warp, or ends it. Public for DSF's reflection.
 */
public final class SourceDisplay extends DsfSourceDisplayAdapter {
	private final Executor executor;
	private Optional<GpuThreadContext> marked = Optional.empty();

	SourceDisplay(DsfSession session, ISourceLookupDirector sources, SteppingController steps) {
		super(session, sources, steps);
		executor = session.getExecutor();
	}

	@Override
	public void displaySource(Object element, IWorkbenchPage page, boolean force) {
		IFrameDMContext frame = Adapters.adapt(element, IFrameDMContext.class);
		if (frame == null) {
			return;
		}
		try {
			executor.execute(() -> mark(GpuThreadContext.of(frame)));
			super.displaySource(element, page, force);
		} catch (RejectedExecutionException e) {
			// The launch is gone, and its marks with it.
		}
	}

	private void mark(Optional<GpuThreadContext> thread) {
		marked.filter(old -> !thread.equals(Optional.of(old))).map(Left::new).ifPresent(this::eventDispatched);
		marked = thread;
	}

	/** Only the marks hear of this. */
	private static final class Left extends AbstractDMEvent<IExecutionDMContext> implements IExitedDMEvent {
		Left(IExecutionDMContext thread) {
			super(thread);
		}
	}
}
