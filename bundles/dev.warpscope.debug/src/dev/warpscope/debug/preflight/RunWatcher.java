package dev.warpscope.debug.preflight;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.ILaunchConfiguration;

import dev.warpscope.analysis.preflight.DebuggerMessages;
import dev.warpscope.analysis.preflight.PreflightFinding;
import dev.warpscope.analysis.preflight.Situation;
import dev.warpscope.analysis.preflight.rules.HiddenFaults;
import dev.warpscope.analysis.preflight.rules.KernelLines;
import dev.warpscope.analysis.preflight.rules.MissedBreakpoints;
import dev.warpscope.analysis.preflight.rules.RunTimeCauses;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Severity;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.session.CleanExit;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.ProgramExit;
import dev.warpscope.debug.session.SessionListener;
import dev.warpscope.debug.settings.Settings;

/** Turns the set-up problems that show only during a run into findings, and ends a launch that would hang. */
public final class RunWatcher implements SessionListener {
	private final CudaSession session;
	private final Optional<Situation> checked;
	private final Set<String> told = ConcurrentHashMap.newKeySet();
	private volatile boolean stoppedAtSignal;

	/** Watches a session, knowing what the checks saw before it, if they ran. */
	public RunWatcher(CudaSession session, Optional<Situation> checked) {
		this.session = session;
		this.checked = checked;
	}

	/** Starts to watch. */
	public void start() {
		session.addListener(this);
		session.addListener(new CleanExit(exit -> checked.filter(any -> told.isEmpty())
				.ifPresent(situation -> warnOfHiddenFaults(session, situation))));
	}

	@Override
	public void output(String line) {
		for (Finding said : DebuggerMessages.findings(line)) {
			if (told.add(said.message())) {
				post(checked.map(situation -> RunTimeCauses.complete(said, situation)).orElse(said));
				if (DebuggerMessages.isFatal(line)) {
					session.terminate();
				}
			}
		}
	}

	@Override
	public void stopped(Stop stop) {
		stoppedAtSignal = stop.reason() == Stop.Reason.SIGNAL;
	}

	@Override
	public void programExited(ProgramExit exit) {
		// A resume from a fault kills the program too, and a launcher kills its ranks.
		if (exit.signal().equals(Optional.of("SIGKILL")) && !stoppedAtSignal && told.isEmpty() && !session.isEnded()
				&& session.member().isEmpty()) {
			post(HiddenFaults.killed());
		}
		// The breakpoints of a job are hit in its ranks, and the checks saw only the launcher.
		if (checked.isEmpty() || exit.breakpointsNeverHit().isEmpty() || session.group().isPresent()) {
			return;
		}
		Job.createSystem(Messages.EXPLAINING.text(),
				(ICoreRunnable) monitor -> MissedBreakpoints.explain(checked.get(),
						exit.breakpointsNeverHit().stream().filter(RunWatcher::isInGpuCode).toList(),
						exit.stoppedOnGpu()).ifPresent(this::post))
				.schedule();
	}

	/** A launch that expects a fault says more than this. Who has muted the check of the build gets only a note. */
	static void warnOfHiddenFaults(CudaSession session, Situation situation) {
		ILaunchConfiguration configuration = session.launch().getLaunchConfiguration();
		try {
			Severity severity = Settings.MUTED_FINDINGS.get(configuration)
					.contains(PreflightFinding.NO_DEVICE_DEBUG_INFO.id()) ? Severity.INFO : Severity.WARNING;
			if (Settings.EXPECTED_FAULT.get(configuration).isEmpty()) {
				HiddenFaults.afterCleanRun(situation, severity).map(List::of).ifPresent(session::post);
			}
		} catch (CoreException e) {
			Platform.getLog(RunWatcher.class).log(e.getStatus());
		}
	}

	private void post(Finding finding) {
		session.post(List.of(finding));
	}

	private static boolean isInGpuCode(SourceLocation breakpoint) {
		try {
			String source = Files.readString(Path.of(breakpoint.path()), StandardCharsets.ISO_8859_1);
			return breakpoint.line() > 0 && KernelLines.of(source).get(breakpoint.line());
		} catch (IOException | InvalidPathException e) {
			return false;
		}
	}
}
