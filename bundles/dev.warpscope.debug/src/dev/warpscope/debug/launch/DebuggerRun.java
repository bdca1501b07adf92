package dev.warpscope.debug.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

import org.eclipse.cdt.dsf.concurrent.RequestMonitorWithProgress;
import org.eclipse.cdt.dsf.concurrent.Sequence;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunchConfiguration;

import dev.warpscope.core.InputException;
import dev.warpscope.core.dump.DumpFile;
import dev.warpscope.core.process.Machine;
import dev.warpscope.debug.findings.FindingBoard;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.debug.service.DebuggerProcess;
import dev.warpscope.debug.service.DebuggerStarter;
import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.service.command.SessionState;
import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;

/** The life of one cuda-gdb: it owns the process and the unpacked dump, and sees to it that both go. */
final class DebuggerRun implements DebuggerStarter, SessionState.Lifeline {
	/** Time for the debugger's last lines to come through, and between looks at the Cancel button. */
	private static final long PAUSE_MILLIS = 200;

	private final CudaLaunch launch;
	private final LaunchTarget target;
	private final SessionState session;
	private final Machine machine;
	private final String debugger;
	private final Optional<Path> subject;
	private volatile IProgressMonitor starting;
	private volatile String gdbVersion = "";
	private volatile Optional<DumpFile> dump = Optional.empty();
	private volatile Optional<Process> process = Optional.empty();
	private volatile Optional<String> failure = Optional.empty();

	/** CDT's part of the start. */
	interface Start {
		void run() throws CoreException;
	}

	DebuggerRun(CudaLaunch launch, IProgressMonitor monitor) throws CoreException {
		ILaunchConfiguration configuration = launch.getLaunchConfiguration();
		this.launch = launch;
		starting = monitor;
		target = new LaunchTarget(configuration);
		machine = target.machine();
		debugger = target.debugger();
		session = new SessionState(launch, Settings.MODE.get(configuration), launch.getSession().getExecutor(), this);
		subject = session.mode() == Mode.DUMP ? target.dump() : target.program();
	}

	SessionState session() {
		return session;
	}

	String debugger() {
		return debugger;
	}

	String gdbVersion() {
		return gdbVersion;
	}

	/** Starts the launch. If that fails it ends, with one message; if it is terminated or cancelled, with none. */
	void start(Start services) throws CoreException {
		IProgressMonitor monitor = starting;
		watchForCancel();
		boolean started = false;
		try {
			prepare(monitor);
			services.run();
			started = !monitor.isCanceled();
		} catch (InputException e) {
			failUnlessCancelled(e.getMessage(), monitor);
		} catch (CoreException e) {
			failUnlessCancelled(failure.orElseGet(() -> reason(e)), monitor);
		} catch (CancellationException | RejectedExecutionException e) {
			// Terminated on the way; there is nothing to report.
		} finally {
			starting = null;
			if (!started || session.isEnding()) {
				session.terminate();
			}
		}
	}

	@Override
	public Process startDebugger() throws CoreException {
		Process started;
		try {
			started = new DebuggerProcess(machine.start(List.of(debugger, "--interpreter", "mi2", "--nx"), tools()));
		} catch (IOException e) {
			throw new CoreException(Status.error(Messages.DEBUGGER_BROKEN.text(debugger, e.getMessage()), e));
		}
		process = Optional.of(started);
		if (session.isEnding()) {
			started.destroy();
		}
		started.onExit().thenAccept(this::exited);
		return started;
	}

	@Override
	public Sequence startSequence(RequestMonitorWithProgress monitor) {
		return new StartSequence(launch.getSession(), session, target, dump.map(DumpFile::path).or(() -> subject),
				monitor);
	}

	@Override
	public Optional<Path> subject() {
		return subject;
	}

	@Override
	public boolean isLocal() {
		return machine.isLocal();
	}

	@Override
	public void end() {
		IProgressMonitor monitor = starting;
		if (monitor != null) {
			// The debugger may be deep in loading. Its death fails the start, which then shuts the services down.
			monitor.setCanceled(true);
			process.ifPresent(Process::destroy);
			return;
		}
		try {
			launch.getSession().getExecutor().execute(() -> {
				if (DsfSession.isSessionActive(launch.getSession().getId())) {
					launch.shutdownSession(Dsf.<Void>whenDone(down -> close()));
				}
			});
		} catch (RejectedExecutionException e) {
			close();
		}
	}

	@Override
	public void abort(String why, List<String> lastWords) {
		failure = Optional.of(why);
		if (starting == null) {
			FindingBoard.shared().post(Report.of(session, List.of(CrashReport.of(why, lastWords, debugger))));
		}
		process.ifPresent(Process::destroy);
	}

	/** Lets go of everything. */
	void close() {
		session.noteEnding();
		process.ifPresent(Process::destroy);
		dump.ifPresent(DumpFile::close);
		dump = Optional.empty();
		session.end();
	}

	private void prepare(IProgressMonitor monitor) throws InputException, CoreException {
		if (session.mode() != Mode.ATTACH && subject.isEmpty()) {
			throw new InputException((session.mode() == Mode.DUMP ? Messages.NO_DUMP : Messages.NO_PROGRAM).text());
		}
		if (machine.isLocal() && session.mode() == Mode.DUMP) {
			monitor.subTask(Messages.READING_DUMP.text());
			dump = Optional.of(DumpFile.open(subject.orElseThrow(), monitor::isCanceled));
		} else if (machine.isLocal() && subject.filter(program -> !Files.isRegularFile(program)).isPresent()) {
			throw new InputException(Messages.PROGRAM_MISSING.text(subject.get()));
		}
		gdbVersion = DebuggerProbe.gdbVersion(machine, debugger, tools(), monitor::isCanceled);
	}

	private Map<String, String> tools() throws CoreException {
		return machine.isLocal() ? target.toolkit().environment() : Map.of();
	}

	private void exited(Process ended) {
		if (ended.exitValue() == 0 || session.isEnding()) {
			return;
		}
		String why = CrashReport.describeExit(ended.exitValue());
		if (starting != null) {
			failure = Optional.of(session.mode() == Mode.DUMP ? Messages.DUMP_CRASHED.text(why) : why);
			return;
		}
		CompletableFuture.delayedExecutor(PAUSE_MILLIS, TimeUnit.MILLISECONDS).execute(() -> FindingBoard.shared()
				.post(Report.of(session, List.of(CrashReport.of(why, session.lastWords(), debugger)))));
	}

	private void watchForCancel() {
		IProgressMonitor monitor = starting;
		if (monitor != null && monitor.isCanceled()) {
			session.terminate();
		} else if (monitor != null) {
			CompletableFuture.delayedExecutor(PAUSE_MILLIS, TimeUnit.MILLISECONDS).execute(this::watchForCancel);
		}
	}

	private static void failUnlessCancelled(String message, IProgressMonitor monitor) throws CoreException {
		if (!monitor.isCanceled()) {
			throw new CoreException(Status.error(message));
		}
	}

	/** CDT wraps the cause in the names of its sequences, which tell the user nothing. */
	private static String reason(CoreException failure) {
		return failure.getCause() instanceof CoreException cause ? Dsf.reason(cause.getStatus())
				: Dsf.reason(failure.getStatus());
	}
}
