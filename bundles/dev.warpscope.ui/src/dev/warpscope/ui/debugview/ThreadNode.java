package dev.warpscope.ui.debugview;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.debug.service.IProcesses;
import org.eclipse.cdt.dsf.debug.service.IProcesses.IThreadDMData;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer.IGDBFocusChangedEvent;
import org.eclipse.cdt.dsf.gdb.internal.ui.viewmodel.launch.ThreadVMNode;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.cdt.dsf.ui.viewmodel.VMDelta;
import org.eclipse.cdt.dsf.ui.viewmodel.datamodel.AbstractDMVMProvider;
import org.eclipse.cdt.dsf.ui.viewmodel.properties.IPropertiesUpdate;
import org.eclipse.cdt.dsf.ui.viewmodel.properties.LabelImage;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IElementLabelProvider;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IModelDelta;
import org.eclipse.jface.resource.ResourceLocator;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.service.command.GpuThreadContext;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;

/** Host threads as CDT shows them, and GPU threads under their kernel, block and thread. */
final class ThreadNode extends ThreadVMNode {
	ThreadNode(AbstractDMVMProvider provider, DsfSession session) {
		super(provider, session);
	}

	@Override
	protected IElementLabelProvider createLabelProvider() {
		return Labels.preferring(super.createLabelProvider(), new LabelImage(
				ResourceLocator.imageDescriptorFromBundle(ThreadNode.class, "icons/gpu-thread.png").orElseThrow()) {
			@Override
			public boolean isEnabled(IStatus status, Map<String, Object> properties) {
				return properties.get(Labels.TEXT) != null;
			}
		});
	}

	@Override
	protected void updatePropertiesInSessionThread(IPropertiesUpdate[] updates) {
		super.updatePropertiesInSessionThread(
				Arrays.stream(updates).filter(update -> gpuThread(update).isEmpty()).toArray(IPropertiesUpdate[]::new));
		for (IPropertiesUpdate update : updates) {
			gpuThread(update).ifPresent(thread -> describe(thread, update));
		}
	}

	@Override
	public int getDeltaFlags(Object event) {
		return event instanceof IGDBFocusChangedEvent ? IModelDelta.CONTENT | IModelDelta.EXPAND
				: super.getDeltaFlags(event);
	}

	/** The frames' node selects; which GPU threads are listed may have changed with the selection. */
	@Override
	public void buildDelta(Object event, VMDelta process, int offset, RequestMonitor monitor) {
		if (event instanceof IGDBFocusChangedEvent) {
			process.setFlags(process.getFlags() | IModelDelta.CONTENT | IModelDelta.EXPAND);
			monitor.done();
		} else {
			super.buildDelta(event, process, offset, monitor);
		}
	}

	private Optional<GpuThreadContext> gpuThread(IPropertiesUpdate update) {
		return Optional
				.ofNullable(findDmcInPath(update.getViewerInput(), update.getElementPath(), GpuThreadContext.class));
	}

	private void describe(GpuThreadContext thread, IPropertiesUpdate update) {
		IProcesses processes = getServicesTracker().getService(IProcesses.class);
		Optional<CudaSession> session = CudaSessions.of(thread);
		if (processes == null || session.isEmpty()) {
			handleFailedUpdate(update);
			return;
		}
		Dsf.<IThreadDMData>ask(done -> processes.getExecutionData(thread, done))
				.thenAccept(data -> update.setProperty(Labels.TEXT,
						Messages.THREAD.text(data.getName(), state(session.get(), thread.thread()))))
				.whenComplete((described, failure) -> update.done());
	}

	private static String state(CudaSession session, GpuThreadId thread) {
		String state = session.stop().map(stop -> stop.thread().equals(Optional.of(thread)) ? reason(stop)
				: Messages.SUSPENDED.text()).orElse(Messages.STEPPING.text());
		return session.pinned().contains(thread) ? Messages.PINNED.text(state) : state;
	}

	private static String reason(Stop stop) {
		return switch (stop.reason()) {
			case BREAKPOINT -> Messages.AT_BREAKPOINT.text();
			case STEP -> Messages.AFTER_STEP.text();
			case DUMP -> Messages.IN_DUMP.text();
			case SIGNAL -> stop.signal().map(Stop.Signal::meaning).orElse(Messages.SUSPENDED.text());
			case SUSPEND, ATTACH, OTHER -> Messages.SUSPENDED.text();
		};
	}
}
