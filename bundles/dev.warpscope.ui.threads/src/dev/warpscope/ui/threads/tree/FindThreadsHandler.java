package dev.warpscope.ui.threads.tree;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.handlers.HandlerUtil;

/** The command Find Threads Where, whose result shows in the CUDA Threads view. */
public final class FindThreadsHandler extends AbstractHandler {
	@Override
	public Object execute(ExecutionEvent event) throws ExecutionException {
		try {
			((ThreadsView) HandlerUtil.getActiveWorkbenchWindowChecked(event).getActivePage().showView(ThreadsView.ID))
					.find();
			return null;
		} catch (PartInitException e) {
			throw new ExecutionException(e.getMessage(), e);
		}
	}
}
