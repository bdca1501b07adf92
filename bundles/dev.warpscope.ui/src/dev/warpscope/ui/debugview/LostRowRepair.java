package dev.warpscope.ui.debugview;

import java.util.stream.Stream;

import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IViewerUpdate;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IViewerUpdateListener;
import org.eclipse.debug.internal.ui.viewers.model.provisional.TreeModelViewer;

import dev.warpscope.debug.launch.RankLaunch;

/**
 * Brings back launches that the Debug view has lost. Its viewer remembers filtered rows by their position. When ranks
 * come and go while it reads the launches, it can keep a position that no longer exists, and from then on shows one
 * launch too few. Only a new input makes it forget.
 */
final class LostRowRepair implements IViewerUpdateListener {
	/** The view may lag behind the launches for a moment. */
	private static final int PATIENCE_MILLIS = 1000;
	private static final int NEVER = -1;

	private final TreeModelViewer viewer;
	private final Runnable repair = this::repair;
	/** If a repair has not helped, something else hides the row, and another would not help either. */
	private boolean tried;

	LostRowRepair(TreeModelViewer viewer) {
		this.viewer = viewer;
	}

	@Override
	public void viewerUpdatesComplete() {
		if (!viewer.getControl().isDisposed()) {
			boolean lacking = lacksRows();
			tried &= lacking;
			viewer.getDisplay().timerExec(lacking && !tried ? PATIENCE_MILLIS : NEVER, repair);
		}
	}

	@Override
	public void viewerUpdatesBegin() {
		// Only the outcome matters.
	}

	@Override
	public void updateStarted(IViewerUpdate update) {
		// Only the outcome matters.
	}

	@Override
	public void updateComplete(IViewerUpdate update) {
		// Only the outcome matters.
	}

	private void repair() {
		if (!viewer.getControl().isDisposed() && lacksRows()) {
			tried = true;
			viewer.setInput(viewer.getInput());
		}
	}

	private boolean lacksRows() {
		return viewer.getInput() instanceof ILaunchManager manager && viewer.getTree().getItemCount() < Stream
				.of(manager.getLaunches()).filter(launch -> !(launch instanceof RankLaunch)).count();
	}
}
