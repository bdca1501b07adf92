package dev.warpscope.debug.service.command;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;

import org.eclipse.cdt.dsf.concurrent.DataRequestMonitor;
import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.concurrent.RequestMonitorWithProgress;
import org.eclipse.cdt.dsf.concurrent.Sequence;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.command.ICommand;
import org.eclipse.cdt.dsf.debug.service.command.ICommandListener;
import org.eclipse.cdt.dsf.debug.service.command.ICommandResult;
import org.eclipse.cdt.dsf.debug.service.command.ICommandToken;
import org.eclipse.cdt.dsf.gdb.IGdbDebugPreferenceConstants;
import org.eclipse.cdt.dsf.gdb.service.command.GDBControl_7_12;
import org.eclipse.cdt.dsf.mi.service.IMIBackend;
import org.eclipse.cdt.dsf.mi.service.command.AbstractMIControl;
import org.eclipse.cdt.dsf.mi.service.command.IEventProcessor;
import org.eclipse.cdt.dsf.mi.service.command.commands.MICommand;
import org.eclipse.cdt.dsf.mi.service.command.commands.RawCommand;
import org.eclipse.cdt.dsf.mi.service.command.output.MIInfo;
import org.eclipse.cdt.dsf.mi.service.command.output.MIOutput;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.ILaunchConfiguration;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.debug.record.LaunchRecorder;
import dev.warpscope.debug.record.QuestionFilter;
import dev.warpscope.gdb.mi.Debugger;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.gdb.mi.DebuggerException.Kind;
import dev.warpscope.gdb.mi.FramedBatch;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.gdb.mi.MiReply;

/** The connection to cuda-gdb, through which every command passes. Like every DSF service it lives on the executor. */
public final class CudaControl extends GDBControl_7_12 {
	private static final int EXIT_SECONDS = 8;

	private final SessionState session;
	private final Function<RequestMonitorWithProgress, Sequence> startSequence;
	private final FocusRouter router;
	private final TypedCommands console;
	private final ServerConnection server;
	private final BriefFrames briefFrames = new BriefFrames(this);
	private final Debugger direct = new Direct();
	private final CompletableFuture<Void> exited = new CompletableFuture<>();
	private Watchdog watchdog;
	private StopRecords stops;
	private boolean quietSinceResume;
	private Optional<Future<?>> forcedExit = Optional.empty();

	public CudaControl(DsfSession dsf, ILaunchConfiguration configuration, SessionState session,
			Function<RequestMonitorWithProgress, Sequence> startSequence) {
		super(dsf, configuration, new CudaCommandFactory(session));
		this.session = session;
		this.startSequence = startSequence;
		router = new FocusRouter(this, session);
		console = new TypedCommands(this, session);
		server = new ServerConnection(session);
		Pipelining.widen(this);
	}

	/** The debugger for the services: commands are queued at once, ahead of the views'. Only for the executor. */
	public Debugger direct() {
		return direct;
	}

	BriefFrames briefFrames() {
		return briefFrames;
	}

	/** Has every expression for a GPU frame put into other words before it is sent. The future must never fail. */
	public void setExpressionTranslator(BiFunction<IDMContext, String, CompletableFuture<String>> translator) {
		router.setTranslator(translator);
	}

	/** Queues a command as it is. */
	public CompletableFuture<MiReply> post(MiCommand command) {
		return postRaw(command).thenApply(PlainCommands::reply);
	}

	/** As {@link #post}, for a reply that one of CDT's classes is to read. */
	public CompletableFuture<MIOutput> postRaw(MiCommand command) {
		CompletableFuture<MIOutput> output = new CompletableFuture<>();
		queueCommand(PlainCommands.of(getContext(), command), Dsf.<MIInfo>whenDone(sent -> {
			if (sent.isSuccess()) {
				output.complete(sent.getData().getMIOutput());
			} else if (sent.getData() == null) {
				output.completeExceptionally(new DebuggerException(Kind.GONE, Messages.LAUNCH_ENDED.text()));
			} else {
				MiReply refusal = PlainCommands.reply(sent.getData().getMIOutput());
				output.completeExceptionally(
						new DebuggerException(Kind.REFUSED, refusal.fields().text("msg").orElse(refusal.console())));
			}
		}));
		return output;
	}

	@Override
	public <V extends ICommandResult> ICommandToken queueCommand(ICommand<V> command, DataRequestMonitor<V> monitor) {
		DataRequestMonitor<V> answer = monitor == null ? Dsf.whenDone(ignored -> { }) : monitor;
		if (command instanceof RawCommand) {
			return queueAsIs(command, answer);
		}
		if (console.isRunning()) {
			console.hold(() -> queueCommand(command, monitor));
		} else if (TypedCommands.isTyped(command)) {
			console.run(command);
		} else {
			return router.queue(command, resumes(command) ? pausingViews(answer) : answer);
		}
		return () -> command;
	}

	<V extends ICommandResult> ICommandToken queueAsIs(ICommand<V> command, DataRequestMonitor<V> monitor) {
		if (console.isRunning() && !(command instanceof RawCommand)) {
			console.hold(() -> queueAsIs(command, monitor));
			return () -> command;
		}
		quietSinceResume = resumes(command);
		return super.queueCommand(command, monitor);
	}

	@Override
	public void addCommandListener(ICommandListener listener) {
		super.addCommandListener(CacheListener.orSame(listener));
	}

	@Override
	public void removeCommandListener(ICommandListener listener) {
		super.removeCommandListener(CacheListener.orSame(listener));
	}

	/** Whether the program runs by the debugger's last word, which the services may not have heard yet. */
	public boolean isProgramRunning() {
		return stops != null && stops.isRunning();
	}

	/** The text of the command that the debugger is answering. */
	public Optional<String> commandUnderWay() {
		return watchdog.oldestUnanswered();
	}

	/** Whether nothing has been queued since the program was set going, so that the focus is where it stopped. */
	public boolean isQuietSinceResume() {
		return quietSinceResume;
	}

	/** CDT fills its "gdb traces" console even while that is turned off, at the cost of a UI job for every line. */
	@Override
	public void setTracingStream(OutputStream traces) {
		boolean wanted = Platform.getPreferencesService().getBoolean("org.eclipse.cdt.dsf.gdb",
				IGdbDebugPreferenceConstants.PREF_TRACES_ENABLE, false, null);
		super.setTracingStream(wanted ? traces : null);
	}

	/** Done only when the debugger's process has ended; CDT would go on to kill it as soon as it has answered. */
	@Override
	public void terminate(RequestMonitor monitor) {
		session.noteEnding();
		if (forcedExit.isEmpty() && isActive()) {
			forcedExit = Optional.of(getExecutor().schedule(getGDBBackend()::destroy, EXIT_SECONDS, TimeUnit.SECONDS));
		}
		super.terminate(Dsf.<Void>whenDone(answered -> { }));
		if (getGDBBackend() == null || getGDBBackend().getState() != IMIBackend.State.STARTED) {
			exited.complete(null);
		}
		// In a later turn, when all have heard of the end: the program's console waits for that news.
		exited.thenRunAsync(monitor::done, getExecutor());
	}

	/** Letting go of a GPU takes the debugger a while. */
	@Override
	protected int getGDBExitWaitTime() {
		return EXIT_SECONDS;
	}

	/** CDT ends the launch without a word, and misses a connection that is reset instead of closed. */
	@Override
	protected boolean verifyConnectionLost(MIOutput output) {
		return server.check(output);
	}

	@Override
	protected void startCommandProcessing(InputStream output, OutputStream input, InputStream errors) {
		watchdog = new Watchdog(session, getExecutor());
		addCommandListener(watchdog);
		addEventListener(watchdog);
		addEventListener(new ProgramWatcher(this, session, watchdog, server));
		BreakpointWatcher breakpoints = new BreakpointWatcher(this, session);
		addCommandListener(breakpoints);
		addEventListener(breakpoints);
		InputStream shown = LaunchRecorder.of(session.launch()).isPresent() ? new QuestionFilter(output) : output;
		super.startCommandProcessing(Watchdog.guard(shown, session), input, errors);
		// CDT listens for the debugger's end only once it is registered, which waits for the first command's answer.
		getGDBBackend().getProcess().onExit().thenRunAsync(() -> {
			if (!isRegistered()) {
				super.stopCommandProcessing();
			}
		}, getExecutor());
	}

	@Override
	protected void doRegisterStep(RequestMonitor monitor) {
		if (getGDBBackend().getState() == IMIBackend.State.TERMINATED) {
			stopCommandProcessing();
		}
		super.doRegisterStep(monitor);
	}

	@Override
	protected void stopCommandProcessing() {
		if (watchdog != null) {
			watchdog.dispose();
		}
		forcedExit.ifPresent(timer -> timer.cancel(false));
		super.stopCommandProcessing();
		exited.complete(null);
	}

	@Override
	protected Process createBackendProcess() throws IOException {
		return console.createConsole(getGDBBackend());
	}

	@Override
	protected IEventProcessor createMIRunControlEventProcessor(AbstractMIControl control,
			ICommandControlDMContext context) {
		stops = new StopRecords(control, context);
		return stops;
	}

	@Override
	protected Sequence getCompleteInitializationSequence(Map<String, Object> attributes,
			RequestMonitorWithProgress monitor) {
		return startSequence.apply(monitor);
	}

	private static boolean resumes(ICommand<?> command) {
		String operation = ((MICommand<?>) command).getOperation();
		return operation.startsWith("-exec-") && !"-exec-interrupt".equals(operation);
	}

	private <V> DataRequestMonitor<V> pausingViews(DataRequestMonitor<V> monitor) {
		session.setResuming(true);
		return Dsf.whenDone(sent -> {
			if (!sent.isSuccess()) {
				session.setResuming(false);
				session.debuggerSaid(Dsf.reason(sent.getStatus()), true);
			}
			Dsf.forward(sent, monitor);
		});
	}

	/** Queues without a window. */
	private final class Direct implements Debugger {
		@Override
		public CompletableFuture<MiReply> send(MiCommand command) {
			return post(command);
		}

		@Override
		public List<CompletableFuture<MiReply>> send(FrameRef frame, List<MiCommand> commands) {
			return FramedBatch.send(router.enter(frame), commands, CudaControl.this::post);
		}
	}
}
