package dev.warpscope.workbench.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

import org.eclipse.cdt.dsf.debug.service.IRunControl;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IExecutionDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.StepType;
import org.eclipse.cdt.dsf.debug.service.IRunControl2;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMData;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.debug.session.ProgramExit;
import dev.warpscope.debug.session.SessionListener;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;

/** Live kernel stops and steps. The same steps run on a GPU, and anywhere against what was recorded there. */
final class KernelScenarios {
	private static final GpuThreadId THREAD = new GpuThreadId(0, new Dim3(1, 2, 0), new Dim3(3, 1, 0));

	private final TestLaunch launch;
	private final DebugServices services;
	private final Consumer<String> shown;

	/** Starts a launch. */
	interface Launcher {
		TestLaunch start(ILaunchConfigurationWorkingCopy configuration) throws CoreException;
	}

	private KernelScenarios(TestLaunch launch, Consumer<String> shown) {
		this.launch = launch;
		this.shown = shown;
		services = new DebugServices(launch.launch());
	}

	/**
	 * Stops in {@code blur}, changes thread, steps into {@code mix} and out, and runs to the end.
	 *
	 * @param shown is given the text that the Debug view's selection should have at each stop
	 */
	static void blur(Launcher launcher, Consumer<String> shown) throws CoreException {
		Breakpoints.atLine(Samples.source("blur"), 19, "blockIdx.x == 2 && threadIdx.x == 7 && i > 0");
		try (TestLaunch launch = launcher.start(TestLaunch.programConfiguration(Samples.program("blur")))) {
			new KernelScenarios(launch, shown).inspectAndStep();
		} finally {
			Breakpoints.removeAll();
		}
	}

	/** Steps through {@code inlined}: into the user's inlined function, and past the toolkit's. */
	static void inlined(Launcher launcher, Consumer<String> shown) throws CoreException {
		Breakpoints.atLine(Samples.source("inlined"), 12, "threadIdx.x == 3");
		try (TestLaunch launch = launcher.start(TestLaunch.programConfiguration(Samples.program("inlined")))) {
			new KernelScenarios(launch, shown).stepPastToolkit();
		} finally {
			Breakpoints.removeAll();
		}
	}

	private void inspectAndStep() throws CoreException {
		Stop stop = launch.nextStop();
		assertEquals(Stop.Reason.BREAKPOINT, stop.reason());
		GpuThreadId first = stop.gpu().orElseThrow().thread();
		assertEquals(List.of(2, 7), List.of(first.block().x(), first.thread().x()));
		assertAt(first, "blur", 19);
		Breakpoints.removeAll();

		Wait.get(launch.session().select(THREAD.frame(0)));
		shown.accept("Block (1,2,0) thread (3,1,0) of blur<<<(4,4,1),(16,4,1)>>> on GPU 0 (Suspended) > blur()");
		assertEquals("595", services.value(THREAD.frame(0), "i"));
		step(StepType.STEP_OVER, "blur", 20);
		step(StepType.STEP_OVER, "blur", 21);
		step(StepType.STEP_INTO, "mix", 8);
		assertEquals("595", services.value(THREAD.frame(1), "i"));
		assertEquals("594", services.value(THREAD.frame(0), "left"));
		List<Frame> host = Wait.get(launch.session().queries().frames(new HostThreadId(1), 100));
		assertEquals("main", host.get(host.size() - 1).function());
		assertTrue(host.stream().noneMatch(frame -> "mix".equals(frame.function())));
		step(StepType.STEP_RETURN, "blur", 21);

		runToLine(23);
		services.assign(THREAD.frame(0), "value", "7");
		assertEquals("7", services.value(THREAD.frame(0), "value"));
		var before = services.frameData(THREAD.frame(0)).getAddress();
		step(StepType.INSTRUCTION_STEP_OVER, "blur", 23);
		assertNotEquals(before, services.frameData(THREAD.frame(0)).getAddress());
		runToEnd();
	}

	private void stepPastToolkit() throws CoreException {
		ThreadRef thread = launch.nextStop().thread().orElseThrow();
		assertAt(thread, "integrate", 12);
		Breakpoints.removeAll();
		List<String> places = new ArrayList<>();
		while (!places.contains("integrate:14") && places.size() < 12) {
			services.step(thread, StepType.STEP_INTO);
			assertEquals(Optional.of(thread), launch.nextStop().thread());
			IFrameDMData frame = services.frameData(thread.frame(0));
			assertTrue(frame.getFile().endsWith("inlined.cu"), frame.getFile() + " after " + places);
			places.add(frame.getFunction() + ":" + frame.getLine());
		}
		assertTrue(places.contains("rate:5"), places.toString());
		assertEquals(List.of("integrate:13", "integrate:14"), places.subList(places.size() - 2, places.size()));
	}

	private void step(StepType type, String function, int line) {
		services.step(THREAD, type);
		Stop stop = launch.nextStop();
		assertEquals(List.of(Stop.Reason.STEP, Optional.of(THREAD), Optional.of(THREAD)),
				List.of(stop.reason(), stop.steppedFrom(), stop.thread()));
		assertAt(THREAD, function, line);
	}

	private void runToLine(int line) {
		IExecutionDMContext thread = services.thread(THREAD);
		services.ask(IRunControl.class, (run, done) -> ((IRunControl2) run).runToLine(thread,
				Samples.source("blur").toString(), line, false, done));
		assertEquals(Optional.of(THREAD), launch.nextStop().thread());
		assertAt(THREAD, "blur", line);
	}

	private void runToEnd() {
		CompletableFuture<ProgramExit> exit = new CompletableFuture<>();
		launch.session().addListener(new SessionListener() {
			@Override
			public void programExited(ProgramExit how) {
				exit.complete(how);
			}
		});
		services.resume();
		assertEquals(new ProgramExit(0, Optional.empty(), true, List.of()), Wait.get(exit));
		launch.awaitEnd();
	}

	private void assertAt(ThreadRef thread, String function, int line) {
		IFrameDMData frame = services.frameData(thread.frame(0));
		assertEquals(function + ":" + line, frame.getFunction() + ":" + frame.getLine());
		shown.accept("> " + function + "() at " + frame.getFile().replaceFirst(".*/", "") + ":" + line);
	}
}
