package dev.warpscope.workbench.tests.debug;

import static org.eclipse.debug.ui.IDebugUIConstants.ID_VARIABLE_VIEW;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

import org.eclipse.cdt.dsf.debug.service.IExpressions;
import org.eclipse.cdt.dsf.debug.service.IExpressions.IExpressionDMContext;
import org.eclipse.cdt.dsf.debug.service.IFormattedValues;
import org.eclipse.cdt.dsf.debug.service.IRunControl.StepType;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.IDebugVMConstants;
import org.eclipse.cdt.dsf.mi.service.IMICommandControl;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IPresentationContext;
import org.eclipse.debug.internal.ui.viewers.model.provisional.ITreeModelViewer;
import org.eclipse.debug.ui.IDebugView;
import org.eclipse.ui.handlers.IHandlerService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import dev.warpscope.analysis.preflight.PreflightFinding;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.service.command.CudaControl;
import dev.warpscope.debug.session.ProgramExit;
import dev.warpscope.debug.session.SessionListener;
import dev.warpscope.debug.settings.Preferences;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.gdb.mi.Debugger;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.Ui;

/** Programs built by nvcc, under the real cuda-gdb, as far as they go without a GPU. */
class HostDebugTest {
	private static final HostThreadId MAIN = new HostThreadId(1);
	private static final Path SOURCE = Samples.source("host_loop");
	private static final String FORMAT = IDebugVMConstants.PROP_FORMATTED_VALUE_FORMAT_PREFERENCE;

	@AfterEach
	void removeBreakpoints() throws CoreException {
		Breakpoints.removeAll();
	}

	@Test
	void aSampleStopsAtMainAndSteps() throws CoreException {
		try (TestLaunch launch = atMain("blur", "")) {
			Trees.awaitSelection("> main() at blur.cu:2");
			DebugServices services = new DebugServices(launch.launch());
			while (services.frameData(MAIN.frame(0)).getLine() < 28) {
				services.step(MAIN, StepType.STEP_OVER);
				assertEquals(Stop.Reason.STEP, launch.nextStop().reason());
			}
			Trees.awaitSelection("> main() at blur.cu:28");
			Workbench.showView(ID_VARIABLE_VIEW);
			Trees.awaitRow(ID_VARIABLE_VIEW, "width | const int | 64");
		}
	}

	@Test
	void stepIntoPassesOverToolkitHeadersUnlessTurnedOff() throws CoreException {
		assertEquals("host_loop.cu:12", stepIntoFromLineEleven());
		Preferences.Flag.SKIP_TOOLKIT.set(false);
		try {
			assertTrue(stepIntoFromLineEleven().startsWith("vector_types.h:"));
		} finally {
			Preferences.Flag.SKIP_TOOLKIT.set(true);
		}
	}

	@Test
	void conditionsEditsAndTheEndOfTheProgram() throws CoreException {
		Breakpoints.atLine(SOURCE, 13, "i == 4");
		Breakpoints.atLine(SOURCE, 16, "");
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(Samples.program("host_loop")))) {
			assertEquals(Stop.Reason.BREAKPOINT, launch.nextStop().reason());
			DebugServices services = new DebugServices(launch.launch());
			assertEquals("14", services.value(MAIN.frame(0), "sum"));
			services.assign(MAIN.frame(0), "sum", "20");
			services.step(MAIN, StepType.STEP_INTO);
			launch.nextStop();
			assertEquals("20", services.value(MAIN.frame(1), "sum"));
			CompletableFuture<ProgramExit> exit = new CompletableFuture<>();
			launch.session().addListener(new SessionListener() {
				@Override
				public void programExited(ProgramExit how) {
					exit.complete(how);
				}
			});
			services.resume();
			assertEquals(new ProgramExit(20 + 16 + 3, Optional.empty(), false,
					List.of(new SourceLocation(SOURCE.toString(), 16))), Wait.get(exit));
			launch.awaitEnd();
		}
	}

	@Test
	void suspendSelectsTheUsersFrameAndOldRequestsAreStale() throws CoreException {
		Breakpoints.atLine(SOURCE, 16, "wait == 1");
		try (TestLaunch launch = atMain("host_loop", "long")) {
			DebugServices services = new DebugServices(launch.launch());
			services.resume();
			launch.nextStop();
			Debugger earlier = launch.session().debugger();
			services.resume();
			Wait.until("the program to run", () -> launch.session().stop().isEmpty());
			assertEquals(DebuggerException.Kind.STALE,
					assertThrows(DebuggerException.class, () -> Wait.get(earlier.send(MiCommand.evaluate("1"))))
							.kind());
			assertEquals(Stop.Reason.SUSPEND, Wait.get(launch.session().suspend()).reason());
			Trees.awaitSelection("> main() at host_loop.cu:1");
		}
	}

	@Test
	void aProgramThatIsKilledIsReportedUnlessTheUserEndedIt() throws CoreException {
		for (boolean byUser : List.of(true, false)) {
			try (TestLaunch launch = atMain("host_loop", "long")) {
				new DebugServices(launch.launch()).resume();
				Wait.until("the program to run", () -> launch.session().stop().isEmpty());
				if (byUser) {
					launch.launch().terminate();
				} else {
					ProcessHandle.of(launch.session().processId().orElseThrow()).orElseThrow().destroyForcibly();
				}
				launch.awaitEnd();

				assertEquals(!byUser,
						launch.findings().stream().anyMatch(found -> found.id() == PreflightFinding.PROGRAM_KILLED));
			}
		}
	}

	/** The debugger is frozen until both the signal and the request for the pause are waiting for it. */
	@Test
	void aSignalIsNotLostInThePauseForABreakpoint() throws CoreException {
		try (TestLaunch launch = atMain("host_loop", "long")) {
			DebugServices services = new DebugServices(launch.launch());
			services.resume();
			Wait.until("the program to run", () -> launch.session().stop().isEmpty());
			long program = launch.session().processId().orElseThrow();
			long debugger = ProcessHandle.of(program).flatMap(ProcessHandle::parent).orElseThrow().pid();
			try {
				Tools.run(List.of("sh", "-c", "kill -STOP " + debugger + " && kill -SEGV " + program));
				Breakpoints.atLine(SOURCE, 16, "wait == -1");
				Wait.until("the pause", () -> services.<IMICommandControl, Boolean>ask(IMICommandControl.class,
						(control, done) -> done.done(((CudaControl) control).commandUnderWay().isPresent())));
			} finally {
				Tools.run(List.of("sh", "-c", "kill -CONT " + debugger));
			}

			assertEquals(Optional.of("SIGSEGV"), launch.nextStop().signal().map(Stop.Signal::name));
			Wait.until("the breakpoint", () -> !Wait.get(launch.session().debugger().send(MiCommand.of("-break-list")))
					.fields().rows().isEmpty());
			assertTrue(Wait.get(launch.session().debugger().send(MiCommand.console("info program"))).console()
					.contains("SIGSEGV"));
		}
	}

	@Test
	void aSuspendIsNotLostInThePauseForABreakpoint() throws CoreException {
		try (TestLaunch launch = atMain("host_loop", "long")) {
			DebugServices services = new DebugServices(launch.launch());
			for (int round = 0; round < 5; round++) {
				services.resume();
				Wait.until("the program to run", () -> launch.session().stop().isEmpty());
				Breakpoints.atLine(SOURCE, 16, "wait == -1");
				assertEquals(Stop.Reason.SUSPEND, Wait.get(launch.session().suspend()).reason());
				Breakpoints.removeAll();
			}
		}
	}

	@Test
	void aBreakpointCanBeAddedWhileTheProgramRunsAndTerminateLeavesNothing() throws CoreException {
		List<ProcessHandle> children;
		try (TestLaunch launch = atMain("host_loop", "long")) {
			children = ProcessHandle.current().descendants()
					.filter(process -> process.info().command().orElse("").matches(".*(cuda-gdb|host_loop).*"))
					.toList();
			DebugServices services = new DebugServices(launch.launch());
			services.resume();
			Wait.until("the program to run", () -> launch.session().stop().isEmpty());
			var added = Breakpoints.atLine(SOURCE, 16, "");
			assertEquals(Stop.Reason.BREAKPOINT, launch.nextStop().reason());
			added.delete();
			services.resume();
		}
		assertFalse(children.isEmpty());
		Wait.until("the processes to end", () -> children.stream().noneMatch(ProcessHandle::isAlive));
	}

	@Test
	void theTerminateButtonEndsALaunchWhoseDebuggerIsBusy() throws CoreException {
		try (TestLaunch launch = atMain("host_loop", "")) {
			Trees.awaitSelection("> main()");
			launch.session().debugger().send(MiCommand.console("shell sleep 600"));
			Workbench.call(() -> Workbench.window().getService(IHandlerService.class)
					.executeCommand("org.eclipse.debug.ui.commands.Terminate", null));
			launch.awaitEnd();
			assertTrue(launch.session().isEnded());
		}
	}

	/** Steps discard variable objects that the views may be in the middle of asking about. */
	@Test
	void valuesKeepComingWhenStepsOvertakeThem() throws CoreException {
		Breakpoints.atLine(SOURCE, 16, "");
		try (TestLaunch launch = atMain("host_loop", "long")) {
			DebugServices services = new DebugServices(launch.launch());
			services.resume();
			launch.nextStop();
			IFrameDMContext frame = services.frame(MAIN.frame(0));
			List<CompletableFuture<?>> asked = new ArrayList<>();
			for (int i = 0; i < 10; i++) {
				asked.add(services.<IExpressions, IExpressionDMContext[]>request(IExpressions.class,
						(values, done) -> values.getSubExpressions(values.createExpression(frame, "size"), done)));
				asked.add(services.value(frame, "size.y", IFormattedValues.HEX_FORMAT));
				services.step(MAIN, StepType.STEP_OVER);
				launch.nextStop();
			}
			Wait.until("every request to be answered or refused", () -> asked.stream().allMatch(Future::isDone));
			assertEquals("0x3", Wait.get(services.value(frame, "size.y", IFormattedValues.HEX_FORMAT)));
		}
	}

	@Test
	void variablesHasTheNewNumberBeforeTheStopIsAnnounced() throws CoreException {
		assertEquals("sum | int | 30", sumAtTheEndOfAStep(IFormattedValues.NATURAL_FORMAT, "14", "30"));
	}

	@Test
	void anotherNumberFormatIsLeftToCdt() throws CoreException {
		assertNotEquals("sum | int | 30", sumAtTheEndOfAStep(IFormattedValues.HEX_FORMAT, "0xe", "0x1e"));
	}

	/** The row of {@code sum} as it is at the moment when the session tells of the stop. */
	private static String sumAtTheEndOfAStep(String format, String before, String after) throws CoreException {
		Breakpoints.atLine(SOURCE, 13, "i == 4");
		Workbench.openDebugPerspective();
		IPresentationContext view = ((ITreeModelViewer) ((IDebugView) Workbench.showView(ID_VARIABLE_VIEW))
				.getViewer()).getPresentationContext();
		Workbench.run(() -> view.setProperty(FORMAT, format));
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(Samples.program("host_loop")))) {
			launch.nextStop();
			Trees.awaitRow(ID_VARIABLE_VIEW, "sum | int | " + before);
			CompletableFuture<List<String>> rows = new CompletableFuture<>();
			launch.session().addListener(new SessionListener() {
				@Override
				public void stopped(Stop stop) {
					Ui.later(() -> rows.complete(Trees.rows(ID_VARIABLE_VIEW)));
				}
			});
			new DebugServices(launch.launch()).step(MAIN, StepType.STEP_OVER);
			Trees.awaitRow(ID_VARIABLE_VIEW, "sum | int | " + after);
			return Wait.get(rows).stream().filter(row -> row.startsWith("sum ")).findFirst().orElseThrow();
		} finally {
			Workbench.run(() -> view.setProperty(FORMAT, IFormattedValues.NATURAL_FORMAT));
		}
	}

	private static String stepIntoFromLineEleven() throws CoreException {
		Breakpoints.removeAll();
		Breakpoints.atLine(SOURCE, 11, "");
		try (TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(Samples.program("host_loop")))) {
			launch.nextStop();
			new DebugServices(launch.launch()).step(MAIN, StepType.STEP_INTO);
			launch.nextStop();
			return Wait.get(launch.session().queries().frames(MAIN, 1)).get(0).location().orElseThrow().toString();
		}
	}

	private static TestLaunch atMain(String sample, String arguments) throws CoreException {
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.programConfiguration(Samples.program(sample));
		Settings.STOP_AT_MAIN.set(configuration, true);
		Settings.ARGUMENTS.set(configuration, arguments);
		TestLaunch launch = TestLaunch.start(configuration);
		launch.nextStop();
		return launch;
	}
}
