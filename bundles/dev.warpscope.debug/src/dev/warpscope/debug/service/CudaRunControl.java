package dev.warpscope.debug.service;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.debug.service.IProcesses;
import org.eclipse.cdt.dsf.debug.service.command.ICommand;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer;
import org.eclipse.cdt.dsf.gdb.service.GDBRunControl_7_12;
import org.eclipse.cdt.dsf.mi.service.MIStack;
import org.eclipse.cdt.dsf.mi.service.command.events.MIStoppedEvent;
import org.eclipse.cdt.dsf.mi.service.command.output.MIInfo;
import org.eclipse.cdt.dsf.mi.service.command.output.MIResult;
import org.eclipse.cdt.dsf.service.DsfServiceEventHandler;

import dev.warpscope.core.mi.MiFields;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.model.Stop.Reason;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.debug.record.RecorderPauses;
import dev.warpscope.debug.service.command.CdtRecords;
import dev.warpscope.debug.service.command.CudaControl;
import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.service.command.GpuThreadContext;
import dev.warpscope.debug.service.command.SessionState;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.gdb.mi.DebuggerException.Kind;
import dev.warpscope.gdb.mi.Queries;

/** Runs, steps and stops the program, with the debugger always in asynchronous mode. */
public final class CudaRunControl extends GDBRunControl_7_12 {
	/** The debugger tests a breakpoint's condition thread by thread, which is too slow in a larger kernel. */
	private static final long MOST_THREADS_TO_TEST = 16_384;
	private static final int PAUSE_POLL_MILLIS = 20;
	private static final HostThreadId MAIN_THREAD = new HostThreadId(1);

	private final CudaControl control;
	private final SessionState session;
	private final RecorderPauses recorder;
	private final Joining joining;
	private final Interrupter interrupter;
	private Optional<ThreadRef> steppedFrom = Optional.empty();
	private Optional<StepWatch> step = Optional.empty();
	private Optional<Stop> announced = Optional.empty();
	private boolean pausing;
	private boolean attaching;
	private boolean connecting;
	/** Whether the program stands at a pause of the recorder, of which DSF has not heard. */
	private boolean atPause;

	CudaRunControl(CudaControl control, SessionState session) {
		super(control.getSession());
		this.control = control;
		this.session = session;
		recorder = new RecorderPauses(session, command -> Dsf.onExecutor(getExecutor(), () -> control.post(command)));
		joining = new Joining(control);
		interrupter = new Interrupter(control, session);
		attaching = session.mode() == Mode.ATTACH;
		connecting = session.mode() == Mode.SERVER;
	}

	/** Makes the one stop of a dump that has just been opened. */
	public CompletableFuture<Void> announceDump() {
		return announce(Reason.DUMP, Optional.empty());
	}

	/** Starts to serve stops at a launch and watches of arrays. */
	public CompletableFuture<?> serveRecorder() {
		return recorder.start().thenRunAsync(() -> { }, getExecutor());
	}

	public Joining joining() {
		return joining;
	}

	/** A cuda-gdbserver takes nothing but an interrupt while its program runs. */
	@Override
	public boolean isTargetAcceptingCommands() {
		return session.mode() != Mode.SERVER || super.isTargetAcceptingCommands();
	}

	@Override
	public void suspend(IExecutionDMContext context, RequestMonitor monitor) {
		if (fDisableNextSignalEvent && !pausing) {
			pausing = true;
			// A program that is being ended needs no pause any more, and CDT would log the failure as an error.
			Dsf.finish(interrupt().whenComplete((stopped, failure) -> pausing = false).exceptionallyCompose(
					failure -> session.phase().isEnding() ? CompletableFuture.completedFuture(null)
							: CompletableFuture.failedFuture(failure)), monitor);
		} else {
			Dsf.finish(suspendSeen(), monitor);
		}
	}

	/** Stops the program for the user. CDT's pause to change a breakpoint would swallow the stop, and goes first. */
	CompletableFuture<Void> suspendSeen() {
		CompletableFuture<Void> tried = isTargetAvailableOperationOngoing() ? CompletableFuture.completedFuture(null)
				: interrupt();
		return tried.thenCompose(stopped -> !isTargetAvailableOperationOngoing() ? tried
				: tried.thenComposeAsync(again -> suspendSeen(),
						CompletableFuture.delayedExecutor(PAUSE_POLL_MILLIS, TimeUnit.MILLISECONDS, getExecutor())));
	}

	/** Stops the program; completes once the debugger has reported the stop. */
	private CompletableFuture<Void> interrupt() {
		if (isStill() && !isResumePending()) {
			return CompletableFuture.completedFuture(null);
		}
		return atPause ? interrupter.claimNextStop()
				: interrupter.interrupt(step.isPresent() && steppedFrom.orElse(null) instanceof GpuThreadId);
	}

	/** CDT asks before it pauses the program to change a breakpoint, and by then the program may have stopped. */
	@Override
	protected boolean isTargetAvailable() {
		if (isStill()) {
			setTargetAvailable(true);
		}
		return super.isTargetAvailable();
	}

	private boolean isStill() {
		return isSuspended(null) && !control.isProgramRunning();
	}

	/** Stops the program for a moment without the user hearing of it. */
	CompletableFuture<Void> suspendUnseen() {
		fDisableNextSignalEvent = !isStill();
		return interrupt();
	}

	@Override
	public void resume(IExecutionDMContext context, RequestMonitor monitor) {
		Dsf.finish(confirmed().thenCompose(yes -> Dsf.<Void>ask(done -> super.resume(context, done))), monitor);
	}

	@Override
	protected void step(IExecutionDMContext context, StepType type, boolean check, RequestMonitor monitor) {
		Optional<ThreadRef> thread = GpuThreadContext.frameOf(context).map(FrameRef::thread);
		if (thread.isEmpty() || !check || !doCanResume(context)) {
			super.step(context, type, check, monitor);
			return;
		}
		// DSF counts on the step being under way when this returns; the stack is known, as the view has shown it.
		CompletableFuture<Optional<Frame>> top = stack().frames(thread.get())
				.handle((frames, failure) -> failure == null ? frames.stream().findFirst() : Optional.empty());
		setResumePending(true);
		confirmed().thenCompose(yes -> top).whenComplete((from, refusal) -> {
			setResumePending(false);
			if (refusal != null) {
				monitor.done(Dsf.status(refusal));
				return;
			}
			steppedFrom = thread;
			step = Optional.of(new StepWatch(session, getExecutor(), thread.get(), type, from, this::interrupt));
			Dsf.finish(Dsf.<Void>ask(done -> super.step(context, type, true, done)).whenComplete((begun, failure) -> {
				if (failure != null) {
					endStep();
				}
			}), monitor);
		});
	}

	/** Stays in the GPU thread where that is affordable; otherwise the first warp to arrive stops. */
	@Override
	public void runToLocation(IExecutionDMContext context, String location, boolean skipBreakpoints,
			RequestMonitor monitor) {
		steppedFrom = GpuThreadContext.frameOf(context).map(FrameRef::thread);
		CompletableFuture<IExecutionDMContext> owner = CompletableFuture.completedFuture(context);
		if (steppedFrom.orElse(null) instanceof GpuThreadId gpu) {
			owner = processes().kernel(gpu.kernel())
					.thenApply(kernel -> kernel.filter(known -> known.threadCount() <= MOST_THREADS_TO_TEST).isPresent()
							? context : createMIExecutionContext(processes().process(), "0"));
		}
		Dsf.finish(owner.thenCompose(thread -> Dsf
				.<Void>ask(done -> super.runToLocation(thread, location, skipBreakpoints, done))), monitor);
	}

	@Override
	@DsfServiceEventHandler
	public void eventDispatched(MIStoppedEvent event) {
		MiFields record = CdtRecords.fields(event.getResults());
		if (attaching) {
			attaching = false;
			session.member().ifPresentOrElse(rank -> joining.reached(record, () -> pass(event)),
					() -> announce(Reason.ATTACH, StopReader.host(record)));
			return;
		}
		Optional<CompletableFuture<RecorderPauses.Verdict>> pause = recorder.judge(record);
		if (pause.isPresent()) {
			atPause = true;
			pause.get().thenAcceptAsync(verdict -> leavePause(event, record, verdict), getExecutor());
			return;
		}
		Optional<ThreadRef> stepped = step.map(watch -> StopReader.read(record, steppedFrom, false))
				.filter(stop -> stop.reason() == Reason.STEP).flatMap(Stop::thread);
		if (stepped.isEmpty()) {
			pass(event);
		} else if (!stepsOn(event, record)) {
			StepValues.tell(session, control, stepped.get().frame(0)).thenRun(() -> pass(event));
		}
	}

	/** The debugger forgets a step at any stop, so a pause that nobody wants still ends the step. */
	private void leavePause(MIStoppedEvent event, MiFields record, RecorderPauses.Verdict verdict) {
		atPause = false;
		if (verdict == RecorderPauses.Verdict.SHOW || interrupter.wasAsked()
				|| verdict == RecorderPauses.Verdict.IGNORE && step.isPresent()) {
			// Unlike a breakpoint, such a stop selects the user's frame.
			announced = Optional.of(new Stop(Reason.OTHER, StopReader.host(record), Optional.empty(), Optional.empty(),
					Optional.empty()));
			pass(event);
			return;
		}
		endStep();
		goOn(control.getCommandFactory().createMIExecContinue(event.getDMContext()), event);
	}

	/** Resumes from a stop of which DSF has not heard. If the debugger refuses, it hears of the stop after all. */
	private void goOn(ICommand<MIInfo> resume, MIStoppedEvent event) {
		Dsf.<MIInfo>ask(done -> control.queueCommand(resume, done)).exceptionally(refused -> {
			pass(event);
			return null;
		});
	}

	/**
	 * Lets DSF hear of a stop. In a pause CDT would hide any signal and resume from any stop, so a fault or a
	 * breakpoint that comes just then takes the place of the pause.
	 */
	private void pass(MIStoppedEvent event) {
		if (fDisableNextSignalEvent && StopReader.read(CdtRecords.fields(event.getResults()), steppedFrom, true)
				.reason() == Reason.SUSPEND) {
			interrupter.forget();
		} else {
			fDisableNextSignalEvent = false;
			setTargetAvailable(true);
		}
		interrupter.halted(() -> super.eventDispatched(event));
	}

	@DsfServiceEventHandler
	public void suspended(ContainerSuspendedEvent event) {
		if (connecting) {
			// A server holds its program at the first instruction, from which the launch runs on at once.
			connecting = false;
			return;
		}
		Stop stop = announced.orElseGet(() -> StopReader.read(CdtRecords.fields(event.getMIEvent().getResults()),
				steppedFrom, interrupter.wasAsked()));
		announced = Optional.empty();
		interrupter.forget();
		endStep();
		session.halted(stop, control);
		stack().setMayHaveFaulted(stop.mayBeFault());
		// In a later turn, when every service has dropped what it knew of the last stop.
		getExecutor().execute(() -> Optional.ofNullable(getServicesTracker().getService(IGDBFocusSynchronizer.class))
				.ifPresent(focus -> ((CudaFocus) focus).show(stop)));
	}

	@DsfServiceEventHandler
	public void exited(IExitedDMEvent event) {
		if (event.getDMContext() instanceof IContainerDMContext) {
			interrupter.halted(this::endStep);
		}
	}

	private CompletableFuture<Void> announce(Reason reason, Optional<HostThreadId> host) {
		return StopReader.findFocus(control.direct()).thenAccept(focus -> {
			Stop stop = new Stop(reason, host.or(() -> Optional.of(MAIN_THREAD).filter(main -> focus.isEmpty())), focus,
					Optional.empty(), Optional.empty());
			announced = Optional.of(stop);
			super.eventDispatched(
					MIStoppedEvent.parse(processes().contextOf(stop.thread().orElseThrow()), 0, new MIResult[0]));
		});
	}

	/** Takes the next leg of a step that has landed in the toolkit; the user hears only of the last stop. */
	private boolean stepsOn(MIStoppedEvent event, MiFields record) {
		StepWatch.Next next = step.orElseThrow().after(Queries.frame(record.tuple("frame")));
		if (next == StepWatch.Next.STOP) {
			return false;
		}
		IExecutionDMContext thread = event.getDMContext();
		goOn(next == StepWatch.Next.STEP_ON ? control.getCommandFactory().createMIExecStep(thread, 1)
				: control.getCommandFactory().createMIExecFinish(stack().createFrameDMContext(thread, 0)), event);
		return true;
	}

	private void endStep() {
		step.ifPresent(StepWatch::end);
		step = Optional.empty();
		steppedFrom = Optional.empty();
	}

	/** Completes, on the executor, unless the user declines a resume that would end the program. */
	private CompletableFuture<Void> confirmed() {
		return session.stop().filter(stop -> stop.signal().filter(Stop.Signal::killsOnResume).isPresent())
				.map(fatal -> session.mayResumeFatally(fatal).thenAcceptAsync(yes -> {
					if (!yes.booleanValue()) {
						throw new DebuggerException(Kind.STALE, Messages.RESUME_DECLINED.text());
					}
				}, getExecutor())).orElse(CompletableFuture.completedFuture(null));
	}

	private CudaStack stack() {
		return (CudaStack) getServicesTracker().getService(MIStack.class);
	}

	private CudaProcesses processes() {
		return (CudaProcesses) getServicesTracker().getService(IProcesses.class);
	}
}
