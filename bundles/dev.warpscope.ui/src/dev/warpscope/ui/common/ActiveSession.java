package dev.warpscope.ui.common;

import java.util.Optional;
import java.util.function.Consumer;

import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.contexts.DebugContextEvent;
import org.eclipse.debug.ui.contexts.IDebugContextListener;
import org.eclipse.debug.ui.contexts.IDebugContextService;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IWorkbenchWindow;

import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;

/** Follows which CUDA session is selected in a window's Debug view. It lives on the UI thread. */
public final class ActiveSession implements IDebugContextListener {
	private final IDebugContextService contexts;
	private final Consumer<Optional<CudaSession>> listener;
	private Optional<CudaSession> current;

	/** Starts following; the listener hears of changes only. */
	public ActiveSession(IWorkbenchWindow window, Consumer<Optional<CudaSession>> listener) {
		this.listener = listener;
		contexts = DebugUITools.getDebugContextManager().getContextService(window);
		current = in(window);
		contexts.addDebugContextListener(this);
	}

	/** The session that is selected in the window now. */
	public static Optional<CudaSession> in(IWorkbenchWindow window) {
		return of(DebugUITools.getDebugContextManager().getContextService(window).getActiveContext());
	}

	public Optional<CudaSession> current() {
		return current;
	}

	public void dispose() {
		contexts.removeDebugContextListener(this);
	}

	@Override
	public void debugContextChanged(DebugContextEvent event) {
		Optional<CudaSession> selected = of(event.getContext());
		// The Debug view's selection is empty for a moment during every step, when the old frames go.
		boolean betweenSteps = event.getContext().isEmpty() && current.filter(live -> !live.isEnded()).isPresent();
		if (!betweenSteps && !selected.equals(current)) {
			current = selected;
			listener.accept(selected);
		}
	}

	private static Optional<CudaSession> of(ISelection selection) {
		return selection instanceof IStructuredSelection elements && !elements.isEmpty()
				? CudaSessions.of(elements.getFirstElement()) : Optional.empty();
	}
}
