package dev.warpscope.ui.debugview;

import java.util.stream.Stream;

import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.internal.ui.viewers.model.provisional.ITreeModelViewer;
import org.eclipse.debug.internal.ui.viewers.model.provisional.TreeModelViewer;
import org.eclipse.debug.internal.ui.viewers.model.provisional.TreeModelViewerFilter;
import org.eclipse.jface.viewers.TreePath;
import org.eclipse.jface.viewers.Viewer;

import dev.warpscope.debug.launch.RankLaunch;

/** Keeps the ranks from showing a second time, at the top level of the Debug view. */
final class RankFilter extends TreeModelViewerFilter {
	/** Adds one to a viewer that has none. Call this on the UI thread. */
	static void addTo(Viewer viewer) {
		if (viewer instanceof TreeModelViewer tree && !tree.getControl().isDisposed()
				&& Stream.of(tree.getFilters()).noneMatch(RankFilter.class::isInstance)) {
			tree.addFilter(new RankFilter());
			tree.addViewerUpdateListener(new LostRowRepair(tree));
		}
	}

	@Override
	public boolean isApplicable(ITreeModelViewer viewer, Object parent) {
		return parent instanceof ILaunchManager manager
				&& Stream.of(manager.getLaunches()).anyMatch(RankLaunch.class::isInstance);
	}

	@Override
	public boolean select(Viewer viewer, Object parent, Object element) {
		boolean topLevel = parent instanceof ILaunchManager || parent instanceof TreePath path
				&& path.getSegmentCount() == 0;
		return !(topLevel && element instanceof RankLaunch);
	}
}
