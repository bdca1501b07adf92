package dev.warpscope.debug.service;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Hashtable;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.IProcesses;
import org.eclipse.cdt.dsf.debug.service.IRunControl;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IResumedDMEvent;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer;
import org.eclipse.cdt.dsf.mi.service.MIStack;
import org.eclipse.cdt.dsf.service.AbstractDsfService;
import org.eclipse.cdt.dsf.service.DsfServiceEventHandler;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HardwareSlot;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.model.Stop.Reason;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.debug.service.command.CudaControl;
import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.service.command.GpuThreadContext;
import dev.warpscope.debug.service.command.SessionActions;
import dev.warpscope.debug.service.command.SessionState;
import dev.warpscope.debug.stack.StackRow;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.gdb.mi.DebuggerException.Kind;
import dev.warpscope.gdb.mi.Queries;

/**
 * Keeps the session's selection and the Debug view's the same. Selecting sends no command, since every command brings
 * its own focus.
 */
public final class CudaFocus extends AbstractDsfService implements IGDBFocusSynchronizer, SessionActions {
	/** How long the Debug view may go on reporting its old selection after an order. */
	private static final Duration VIEW_LAG = Duration.ofSeconds(1);

	private final CudaControl control;
	private final SessionState session;
	/** What the Debug view was told to select, and has not yet reported back. */
	private final Deque<FrameRef> ordered = new ArrayDeque<>();
	private long orderedAt;
	private Optional<FrameRef> reported = Optional.empty();
	private long resumes;

	CudaFocus(CudaControl control, SessionState session) {
		super(control.getSession());
		this.control = control;
		this.session = session;
	}

	@Override
	public void initialize(RequestMonitor monitor) {
		super.initialize(Dsf.<Void>whenDone(started -> {
			register(new String[] {IGDBFocusSynchronizer.class.getName()}, new Hashtable<>());
			getSession().addServiceEventListener(this, null);
			session.connect(Optional.of(this));
			monitor.done();
		}));
	}

	@Override
	public void shutdown(RequestMonitor monitor) {
		session.connect(Optional.empty());
		getSession().removeServiceEventListener(this);
		unregister();
		super.shutdown(monitor);
	}

	/** Tells the session of a stop. Where the user did not ask to be, the first frame of their code is selected. */
	void show(Stop stop) {
		long before = resumes;
		boolean chosenPlace = stop.reason() == Reason.STEP || stop.reason() == Reason.BREAKPOINT;
		CompletableFuture<Integer> level = stop.thread().filter(thread -> !chosenPlace)
				.map(thread -> stack().rows(thread).handle((rows, failure) -> failure != null ? 0
						: StackRow.preferred(rows).map(StackRow::level).orElse(0)))
				.orElse(CompletableFuture.completedFuture(0));
		level.thenAccept(found -> {
			if (resumes == before && !session.isEnded()) {
				session.publish(stop, stop.thread().map(thread -> thread.frame(found)));
				sessionSelected();
			}
		});
	}

	@Override
	public CompletableFuture<Void> select(FrameRef frame) {
		long before = resumes;
		if (session.stop().isEmpty()) {
			return CompletableFuture.failedFuture(new DebuggerException(Kind.STALE, Messages.SUSPEND_FIRST.text()));
		}
		CompletableFuture<ThreadRef> named = frame.thread() instanceof HardwareSlot slot
				? new Queries(control.direct()).locate(slot).thenApply(focus -> focus.thread())
				: CompletableFuture.completedFuture(frame.thread());
		return named.thenCompose(thread -> stack().frames(thread).exceptionallyCompose(cause -> explain(thread, cause))
				.thenAccept(frames -> {
					if (resumes != before) {
						throw new DebuggerException(Kind.STALE, Messages.SUSPEND_FIRST.text());
					}
					if (frame.level() >= frames.size()) {
						throw new DebuggerException(Kind.NO_SUCH_FRAME, Messages.NO_SUCH_LEVEL.text(frame.level()));
					}
					session.selected(thread.frame(frame.level()));
					sessionSelected();
				}));
	}

	@Override
	public void showThreads() {
		sessionSelected();
	}

	@Override
	public CompletableFuture<?> interrupt() {
		return ((CudaRunControl) getServicesTracker().getService(IRunControl.class)).suspendSeen();
	}

	/** Has the Debug view show the session's selection. */
	@Override
	public void sessionSelected() {
		session.selection().ifPresent(frame -> {
			ordered.remove(frame);
			ordered.add(frame);
			orderedAt = System.nanoTime();
			getSession().dispatchEvent(new SelectionOrder(contextOf(frame)), getProperties());
		});
	}

	/**
	 * The Debug view's selection has changed. A late echo of an order that has been overtaken is passed over, and so
	 * is the old selection, which the view may report again before it obeys.
	 */
	@Override
	public void setFocus(IDMContext[] focus, RequestMonitor monitor) {
		Optional<FrameRef> before = reported;
		reported = GpuThreadContext.frameOf(focus[0]);
		boolean lagging = !ordered.isEmpty() && reported.equals(before)
				&& System.nanoTime() - orderedAt < VIEW_LAG.toNanos();
		reported.ifPresent(frame -> {
			if (!frame.equals(ordered.peekLast()) && (lagging || ordered.contains(frame))) {
				ordered.remove(frame);
			} else {
				ordered.clear();
				session.selected(frame);
			}
		});
		monitor.done();
	}

	@Override
	public IDMContext[] getFocus() {
		return new IDMContext[] {session.selection().map(this::contextOf).orElseGet(() -> processes().process())};
	}

	@DsfServiceEventHandler
	public void resumed(IResumedDMEvent event) {
		resumes++;
		ordered.clear();
		session.resumed();
	}

	@Override
	protected BundleContext getBundleContext() {
		return FrameworkUtil.getBundle(MIStack.class).getBundleContext();
	}

	private <T> CompletableFuture<T> explain(ThreadRef thread, Throwable failure) {
		if (!(thread instanceof GpuThreadId gpu) || DebuggerException.of(failure).kind() != Kind.NO_SUCH_FRAME) {
			return CompletableFuture.failedFuture(failure);
		}
		return processes().kernel(gpu.kernel()).thenApply(kernel -> {
			throw new DebuggerException(Kind.NO_SUCH_FRAME, whyAbsent(gpu, kernel));
		});
	}

	private static String whyAbsent(GpuThreadId thread, Optional<Kernel> kernel) {
		if (kernel.isEmpty()) {
			return Messages.KERNEL_GONE.text();
		}
		if (!kernel.get().gridDim().contains(thread.block())) {
			return Messages.NO_SUCH_BLOCK.text(thread.block(), kernel.get().gridDim().last());
		}
		return kernel.get().blockDim().contains(thread.thread())
				? Messages.NOT_RESIDENT.text(thread.block(), thread.thread())
				: Messages.NO_SUCH_THREAD.text(thread.thread(), kernel.get().blockDim().last());
	}

	private IDMContext contextOf(FrameRef frame) {
		return stack().createFrameDMContext(processes().contextOf(frame.thread()), frame.level());
	}

	private CudaStack stack() {
		return (CudaStack) getServicesTracker().getService(MIStack.class);
	}

	private CudaProcesses processes() {
		return (CudaProcesses) getServicesTracker().getService(IProcesses.class);
	}
}
