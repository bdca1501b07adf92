package dev.warpscope.workbench.tests.arrays;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.eclipse.cdt.dsf.debug.service.IRunControl.StepType;
import org.eclipse.cdt.dsf.mi.service.MIExpressions;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.IDebugView;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IViewPart;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.toolkit.DebuggerQuirk;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** Containers and vector types in the Variables view, live on the host and in a dump's kernel. */
class ReadableValuesTest {
	private static final String VARIABLES = IDebugUIConstants.ID_VARIABLE_VIEW;
	private static final FrameRef MAIN = new HostThreadId(1).frame(0);

	@AfterEach
	void cleanUp() throws CoreException {
		Breakpoints.removeAll();
		ArrayDriver.closeAll();
	}

	@Test
	void containersAreTheirSizeAndElements() throws CoreException {
		try (TestLaunch launch = HostArrayViewTest.atFirstStop()) {
			DebugServices services = new DebugServices(launch.launch());
			Map<String, String> lines = Map.of("staged", "size 3 {2.5, 2.5, 2.5}", "corner", "(1, 2.5, 3, 4)", "grid",
					"(4, 2, 1)", "pair", "(1.5, -2)", "half", "1.5", "brain", "0.25", "wave", "1 - 2i", "word",
					"size 13 \"naïve \\\"text\\\"\"", "particles[0].cells[0]", "0", "cube[0][0][0]", "0");
			assertEquals(lines, lines.keySet().stream()
					.collect(Collectors.toMap(name -> name, name -> services.value(MAIN, name))));

			IViewPart view = Workbench.showView(VARIABLES);
			Trees.awaitRow(VARIABLES, "numbers | std::vector<float> | size 15 {0.5, 1.5, ");
			Workbench.run(() -> Workbench.page().toggleZoom(Workbench.page().getReference(view)));
			try {
				Trees.awaitRow(VARIABLES, "corner | float4 | (1, 2.5, 3, 4)");
				Workbench.screenshot("readable-values");
				open(view, "many");
				Trees.awaitRow(VARIABLES, "[3] | int | 7");
				open(view, "numbers");
				Trees.awaitRow(VARIABLES, "[7] | float | 7.5");
				services.step(MAIN.thread(), StepType.STEP_OVER);
				launch.nextStop();
				Trees.awaitRow(VARIABLES, "[7] | float | -1");
				Trees.awaitRow(VARIABLES, "6.5, -1, …}");
				Workbench.screenshot("readable-elements");
				assertTrue(Trees.rows(VARIABLES).size() < 200, "a long vector is listed a part at a time");
			} finally {
				Workbench.run(Workbench.page()::zoomOut);
			}
		}
	}

	@Test
	void aDeviceVariableNeverShowsTheZeroOfItsStandIn() throws CoreException {
		ILaunchConfigurationWorkingCopy draft = TestLaunch.programConfiguration(Samples.program("device_variables"));
		Settings.STOP_AT_MAIN.set(draft, true);
		try (TestLaunch launch = TestLaunch.start(draft)) {
			launch.nextStop();
			Trees.awaitSelection("main() at device_variables.cu");
			DebugServices services = new DebugServices(launch.launch());
			// Before release 13, cuda-gdb knows such a variable without its namespace.
			String sun = Tools.debuggerHas(DebuggerQuirk.IGNORES_NAMESPACES) ? "sun" : "physics::sun";
			Map.of("counter", "counter", "counter + 1", "counter", "weights[2]", "weights", "corner", "corner",
					sun + ".mass", sun).forEach((expression, name) -> assertEquals(
							"<" + name + " is on the device: select a GPU thread>", services.value(MAIN, expression)));
			Map.of("calls", "0", "calls + 1", "1", "histogram[2]", "0", "moon.mass", "0")
					.forEach((expression, value) -> assertEquals(value, services.value(MAIN, expression)));
			ArrayDriver.open("weights").await("weights is a variable on the device");
			Workbench.screenshot("device-variable");
		}
	}

	@Test
	void theSystemsPrintersShowOtherTypes() throws CoreException {
		assumeTrue(Files.isDirectory(Path.of("/usr/share/gcc/python/libstdcxx")), "needs the printers of libstdc++");
		try (TestLaunch launch = HostArrayViewTest.atFirstStop()) {
			assumeTrue(Wait.get(launch.session().debugger().send(MiCommand.console("python pass"))
					.handle((reply, refusal) -> refusal == null)), "needs a cuda-gdb with Python");
			DebugServices services = new DebugServices(launch.launch());
			String details = Wait.get(services.value(services.frame(MAIN), "flags", MIExpressions.DETAILS_FORMAT));
			assertTrue(details.startsWith("std::vector<bool> of length 2"), details);
		}
	}

	@Test
	void aKernelsVectorTypesAreOneLine() throws CoreException {
		try (TestLaunch launch = ArrayDriver.openDump(Samples.unpackedDump("memory_spaces"))) {
			FrameRef kernel = new GpuThreadId(0, Dim3.ORIGIN, new Dim3(2, 0, 0)).frame(1);
			Wait.get(launch.session().select(kernel));
			DebugServices services = new DebugServices(launch.launch());
			for (Map.Entry<String, String> line : Map.of("corner", "(1, 2.5, 3, 4)", "pair", "(1.5, -2)", "threadIdx",
					"(2, 0, 0)").entrySet()) {
				String value = services.value(kernel, line.getKey());
				assertTrue(value.endsWith(line.getValue()), value);
			}
			Workbench.showView(VARIABLES);
			Trees.awaitRow(VARIABLES, "global | float * | 0x");
		}
	}

	@Test
	void theMenusOfVariablesAndTheEditorOfferBothCommands() throws CoreException {
		try (TestLaunch launch = HostArrayViewTest.atFirstStop()) {
			IViewPart view = Workbench.showView(VARIABLES);
			Trees.select(VARIABLES, row -> row.startsWith("numbers"));
			assertOffered(() -> ((IDebugView) view).getViewer().getControl());
			IEditorPart editor = Workbench.call(() -> Workbench.page().getActiveEditor());
			Workbench.run(() -> Workbench.page().activate(editor));
			assertOffered(() -> editor.getAdapter(Control.class));
			assertFalse(launch.session().isEnded());
		}
	}

	private static void assertOffered(Supplier<Control> control) {
		List<String> labels = Workbench.call(() -> {
			Menu menu = control.get().getMenu();
			menu.notifyListeners(SWT.Show, null);
			List<String> texts = Stream.of(menu.getItems()).map(MenuItem::getText).toList();
			menu.notifyListeners(SWT.Hide, null);
			return texts;
		});
		assertTrue(labels.containsAll(List.of("View as Array", "Add to Warp Watch")), labels::toString);
	}

	private static void open(IViewPart view, String name) {
		Trees.select(VARIABLES, row -> row.startsWith(name + " |"));
		Workbench.run(() -> {
			TreeViewer viewer = (TreeViewer) ((IDebugView) view).getViewer();
			viewer.expandToLevel(viewer.getStructuredSelection().getPaths()[0], 1);
		});
	}
}
