package dev.warpscope.tests.support;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.IDebugEventSetListener;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.service.command.SessionState;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;

/** A real launch in the workbench, which is ended and removed when the test is done. */
public final class TestLaunch implements AutoCloseable {
	private final ILaunch launch;
	private final CudaSession session;
	private Stop seen;

	private TestLaunch(ILaunch launch) {
		this.launch = launch;
		session = CudaSessions.of(launch).orElseThrow(() -> new AssertionError("the launch was cancelled"));
	}

	/** A configuration that opens a sample's dump. */
	public static ILaunchConfigurationWorkingCopy dumpConfiguration(String sample) throws CoreException {
		ILaunchConfigurationWorkingCopy configuration = newConfiguration(sample);
		Settings.MODE.set(configuration, Mode.DUMP);
		Settings.DUMP.set(configuration, Samples.unpackedDump(sample).toString());
		return configuration;
	}

	/** A configuration that runs a program. */
	public static ILaunchConfigurationWorkingCopy programConfiguration(Path program) throws CoreException {
		ILaunchConfigurationWorkingCopy configuration = newConfiguration(program.getFileName().toString());
		Settings.PROGRAM.set(configuration, program.toString());
		return configuration;
	}

	public static ILaunchConfigurationWorkingCopy newConfiguration(String name) throws CoreException {
		return Settings.launchType().newInstance(null,
				manager().generateLaunchConfigurationName(name));
	}

	/** Saves and launches a configuration. */
	public static TestLaunch start(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
		Workbench.openDebugPerspective();
		return new TestLaunch(configuration.doSave().launch(ILaunchManager.DEBUG_MODE, null));
	}

	/** Opens a sample's dump, and waits for its stop. */
	public static TestLaunch ofDump(String sample) throws CoreException {
		TestLaunch started = start(dumpConfiguration(sample));
		started.nextStop();
		return started;
	}

	/** Takes charge of a launch that the product started. */
	public static TestLaunch adopt(ILaunch launch) {
		Wait.until("the session to exist", () -> CudaSessions.of(launch).isPresent());
		return new TestLaunch(launch);
	}

	public ILaunch launch() {
		return launch;
	}

	public CudaSession session() {
		return session;
	}

	/** What has been posted about this launch so far. */
	public List<Finding> findings() {
		return Findings.board().reports().stream()
				.filter(report -> report.session().equals(Optional.of(session())))
				.flatMap(report -> report.findings().stream()).toList();
	}

	/** Waits for a stop that this method has not returned yet. */
	public Stop nextStop() {
		try {
			seen = Wait.present("a stop", () -> {
				if (session.isEnded()) {
					throw new AssertionError("the launch ended instead of stopping");
				}
				return session.stop().filter(stop -> stop != seen);
			});
			return seen;
		} catch (AssertionError e) {
			throw new AssertionError(e.getMessage() + account(), e);
		}
	}

	/** How far the launch has come, what was found and what the debugger said, for the message of a failure. */
	public String account() {
		SessionState state = (SessionState) session;
		return "\nphase: " + state.phase() + "\nstop: " + state.stop() + "\nfindings: " + findings() + "\ndebugger: "
				+ state.lastWords();
	}

	public void awaitEnd() {
		Wait.until("the launch to end", launch::isTerminated);
	}

	@Override
	public void close() throws CoreException {
		session.terminate();
		awaitEnd();
		remove(launch);
		ILaunchConfiguration configuration = launch.getLaunchConfiguration();
		if (configuration != null && configuration.isLocal() && configuration.exists()) {
			configuration.delete();
		}
	}

	/**
	 * Removes a launch on the thread that announces its end. On any other, a launch that is not ours can deadlock the
	 * platform, if that disposes of the debugger's console while it is being closed.
	 */
	public static void remove(ILaunch launch) {
		DebugPlugin debug = DebugPlugin.getDefault();
		// That thread runs only while someone listens.
		IDebugEventSetListener listener = events -> { };
		debug.addDebugEventListener(listener);
		try {
			Wait.get(CompletableFuture.runAsync(() -> manager().removeLaunch(launch), debug::asyncExec));
		} finally {
			debug.removeDebugEventListener(listener);
		}
	}

	private static ILaunchManager manager() {
		return DebugPlugin.getDefault().getLaunchManager();
	}
}
