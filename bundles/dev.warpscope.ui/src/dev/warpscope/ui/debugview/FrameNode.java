package dev.warpscope.ui.debugview;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;

import org.eclipse.cdt.dsf.concurrent.DataRequestMonitor;
import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.datamodel.DMContexts;
import org.eclipse.cdt.dsf.datamodel.DataModelInitializedEvent;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IExecutionDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.ISuspendedDMEvent;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.launch.StackFramesVMNode;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer.IGDBFocusChangedEvent;
import org.eclipse.cdt.dsf.mi.service.MIStack;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.cdt.dsf.ui.viewmodel.IVMContext;
import org.eclipse.cdt.dsf.ui.viewmodel.ModelProxyInstalledEvent;
import org.eclipse.cdt.dsf.ui.viewmodel.VMDelta;
import org.eclipse.cdt.dsf.ui.viewmodel.datamodel.AbstractDMVMProvider;
import org.eclipse.cdt.dsf.ui.viewmodel.properties.IPropertiesUpdate;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IChildrenCountUpdate;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IChildrenUpdate;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IElementLabelProvider;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IModelDelta;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IViewerUpdate;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.debug.service.CudaStack;
import dev.warpscope.debug.service.SelectionOrder;
import dev.warpscope.debug.service.command.GpuThreadContext;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;

/** Stack frames and inlined calls, with runs of driver frames and launch stubs folded into one row each. */
final class FrameNode extends StackFramesVMNode {
	FrameNode(AbstractDMVMProvider provider, DsfSession session) {
		super(provider, session);
	}

	@Override
	protected IElementLabelProvider createLabelProvider() {
		return Labels.preferring(super.createLabelProvider());
	}

	@Override
	protected void updateElementCountInSessionThread(IChildrenCountUpdate update) {
		withRows(update, (thread, rows) -> update.setChildCount(count(thread, rows)));
	}

	@Override
	protected void updateElementsInSessionThread(IChildrenUpdate update) {
		withRows(update, (thread, rows) -> {
			int first = Math.max(0, update.getOffset());
			int end = update.getLength() < 0 ? count(thread, rows)
					: Math.min(count(thread, rows), first + update.getLength());
			int limit = limit(thread, rows);
			for (int row = first; row < end; row++) {
				update.setChild(row == limit ? new IncompleteStackVMContext(thread, limit)
						: element(thread, rows.get(row)), row);
			}
		});
	}

	@Override
	protected void updatePropertiesInSessionThread(IPropertiesUpdate[] updates) {
		for (IPropertiesUpdate update : updates) {
			IFrameDMContext frame = findDmcInPath(update.getViewerInput(), update.getElementPath(),
					IFrameDMContext.class);
			if (frame == null) {
				super.updatePropertiesInSessionThread(new IPropertiesUpdate[] {update});
				continue;
			}
			rows(frame).thenAccept(rows -> {
				IExecutionDMContext thread = DMContexts.getAncestorOfType(frame, IExecutionDMContext.class);
				rows.stream().filter(row -> contextOf(thread, row).equals(frame)).findFirst()
						.flatMap(FrameRow::text).ifPresent(text -> update.setProperty(Labels.TEXT, text));
				super.updatePropertiesInSessionThread(new IPropertiesUpdate[] {update});
			});
		}
	}

	@Override
	public int getDeltaFlags(Object event) {
		if (event instanceof IGDBFocusChangedEvent) {
			return IModelDelta.SELECT | IModelDelta.EXPAND;
		}
		return selectsTopFrame(event) ? IModelDelta.NO_CHANGE : super.getDeltaFlags(event);
	}

	@Override
	public void getContextsForEvent(VMDelta parent, Object event, DataRequestMonitor<IVMContext[]> monitor) {
		if (event instanceof IGDBFocusChangedEvent) {
			monitor.done(new IVMContext[0]);
		} else {
			super.getContextsForEvent(parent, event, monitor);
		}
	}

	@Override
	public void buildDelta(Object event, VMDelta thread, int offset, RequestMonitor monitor) {
		if (!(event instanceof SelectionOrder order && order.getDMContext() instanceof IFrameDMContext frame)) {
			super.buildDelta(event, thread, offset, monitor);
			return;
		}
		try {
			getSession().getExecutor().execute(() -> rows(frame).thenAccept(rows -> obey(order, frame, rows, thread))
					.whenComplete((selected, failure) -> monitor.done()));
		} catch (RejectedExecutionException e) {
			monitor.done();
		}
	}

	/** The events on which CDT would select the innermost frame, whatever it is. */
	private static boolean selectsTopFrame(Object event) {
		return event instanceof ISuspendedDMEvent || event instanceof ModelProxyInstalledEvent
				|| event instanceof DataModelInitializedEvent;
	}

	private void obey(SelectionOrder order, IFrameDMContext frame, List<FrameRow> rows, VMDelta delta) {
		IExecutionDMContext thread = DMContexts.getAncestorOfType(frame, IExecutionDMContext.class);
		int row = FrameRow.indexToSelect(rows, frame.getLevel());
		if (row < 0) {
			return;
		}
		raiseLimitPast(row, thread);
		delta.setFlags(delta.getFlags() | IModelDelta.EXPAND);
		delta.setChildCount(count(thread, rows));
		int select = order.isOvertaken() ? IModelDelta.NO_CHANGE : IModelDelta.SELECT | IModelDelta.FORCE;
		delta.addNode(element(thread, rows.get(row)), row, select | IModelDelta.STATE);
	}

	private void withRows(IViewerUpdate update, BiConsumer<IExecutionDMContext, List<FrameRow>> filling) {
		IExecutionDMContext thread = findDmcInPath(update.getViewerInput(), update.getElementPath(),
				IExecutionDMContext.class);
		rows(thread).thenAccept(rows -> filling.accept(thread, rows)).whenComplete((filled, failure) -> update.done());
	}

	/** The rows of the context's thread; none while it runs, or if it has gone. */
	private CompletableFuture<List<FrameRow>> rows(IDMContext context) {
		IRunControl run = getServicesTracker().getService(IRunControl.class);
		IExecutionDMContext thread = DMContexts.getAncestorOfType(context, IExecutionDMContext.class);
		if (thread == null || run == null || !run.isSuspended(thread) && !run.isStepping(thread)
				|| !(getServicesTracker().getService(MIStack.class) instanceof CudaStack stack)) {
			return CompletableFuture.completedFuture(List.of());
		}
		return GpuThreadContext.frameOf(thread).map(frame -> stack.rows(frame.thread()))
				.orElse(CompletableFuture.completedFuture(List.of()))
				.thenApply(FrameRow::of)
				.exceptionally(failure -> List.of());
	}

	private int limit(IExecutionDMContext thread, List<FrameRow> rows) {
		if (rows.isEmpty()) {
			return 0;
		}
		// The view keeps the number of rows that it was first told, and would drop a selected row beyond that.
		Optional<ThreadRef> own = GpuThreadContext.frameOf(thread).map(FrameRef::thread);
		CudaSessions.of(thread).flatMap(CudaSession::selection)
				.filter(selected -> own.equals(Optional.of(selected.thread())))
				.ifPresent(selected -> raiseLimitPast(FrameRow.indexToSelect(rows, selected.level()), thread));
		return getStackFrameLimit(thread);
	}

	private void raiseLimitPast(int row, IExecutionDMContext thread) {
		while (row >= getStackFrameLimit(thread)) {
			incrementStackFrameLimit(thread);
		}
	}

	/** The rows up to the user's limit, and one more that offers the rest. */
	private int count(IExecutionDMContext thread, List<FrameRow> rows) {
		return rows.size() > limit(thread, rows) ? limit(thread, rows) + 1 : rows.size();
	}

	private IVMContext element(IExecutionDMContext thread, FrameRow row) {
		return createVMContext(contextOf(thread, row));
	}

	private IFrameDMContext contextOf(IExecutionDMContext thread, FrameRow row) {
		return ((CudaStack) getServicesTracker().getService(MIStack.class)).contextOf(thread, row.first());
	}
}
