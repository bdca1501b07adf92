package dev.warpscope.workbench.tests.history;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.model.IBreakpoint;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.IDebugView;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

import dev.warpscope.core.InputException;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.debug.record.ArrayWatchpoint;
import dev.warpscope.debug.record.WatchedArray;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.gdb.data.ArraySpec;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.diagnostics.FixRunner;
import dev.warpscope.ui.history.stops.WatchRequest;

/** Starts programs of the stand-in driver, and works a launch as a user does. */
final class Runs {
	private Runs() {
	}

	/** A configuration of {@code linked.c}, whose arguments choose what it does. */
	static ILaunchConfigurationWorkingCopy standIn(String arguments) throws CoreException {
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.programConfiguration(StandInDriver.linked("linked"));
		Settings.ARGUMENTS.set(configuration, arguments);
		return configuration;
	}

	/** Runs to the line of {@code linked.c} that ends in a comment. No breakpoint is left there. */
	static TestLaunch toLine(String arguments, String comment) throws CoreException {
		return toLine(standIn(arguments), StandInDriver.source("linked"), StandInDriver.line("linked", comment));
	}

	static TestLaunch toLine(ILaunchConfigurationWorkingCopy configuration, Path source, int line)
			throws CoreException {
		IBreakpoint breakpoint = Breakpoints.atLine(source, line, "");
		TestLaunch launch = TestLaunch.start(configuration);
		launch.nextStop();
		breakpoint.delete();
		Wait.until("the breakpoint to go", () -> Wait
				.get(launch.session().debugger().send(MiCommand.of("-break-list"))).fields().rows().isEmpty());
		return launch;
	}

	static void resume(TestLaunch launch) {
		Wait.get(launch.session().debugger().send(MiCommand.of("-exec-continue")));
	}

	/** An expression's value in the selected frame. */
	static String value(TestLaunch launch, String expression) {
		return Wait.get(launch.session().queries().evaluate(launch.session().selection().orElseThrow(), expression));
	}

	/** Waits until the Debug view has selected a frame whose label starts with a text. */
	static void awaitSelectedFrame(String start) {
		try {
			Wait.until("the frame " + start, () -> selectedRows().stream().anyMatch(row -> row.startsWith(start)));
		} catch (AssertionError e) {
			Workbench.screenshot("frame-not-selected");
			throw new AssertionError("expected " + start + ", but selected is " + selectedRows(), e);
		}
	}

	static Finding finding(TestLaunch launch, RunFinding id) {
		try {
			return Wait.present(id.id(),
					() -> launch.findings().stream().filter(finding -> finding.id() == id).findFirst());
		} catch (AssertionError e) {
			throw new AssertionError(e.getMessage() + launch.account(), e);
		}
	}

	static ArrayWatchpoint watch(TestLaunch launch, ArraySpec spec, WatchedArray.Event event)
			throws CoreException, InputException {
		return ArrayWatchpoint.set(launch.session(),
				new WatchRequest(spec, event).resolve(launch.session(), () -> false));
	}

	/** Carries out a finding's first fix, which launches again, and takes charge of that launch. */
	static TestLaunch relaunch(TestLaunch launch, Finding finding) {
		assertTrue(Wait.get(
				FixRunner.run(null, Report.of(launch.session(), List.of(finding)), finding.fixes().get(0))));
		return TestLaunch.adopt(Wait.present("the new launch",
				() -> Stream.of(DebugPlugin.getDefault().getLaunchManager().getLaunches())
						.filter(other -> other != launch.launch() && CudaSessions.of(other).isPresent()
								&& !other.isTerminated()).findFirst()));
	}

	private static List<String> selectedRows() {
		return Workbench.call(() -> Stream.of(((Tree) ((IDebugView) Workbench.page()
				.findView(IDebugUIConstants.ID_DEBUG_VIEW)).getViewer().getControl()).getSelection())
				.map(TreeItem::getText).toList());
	}
}
