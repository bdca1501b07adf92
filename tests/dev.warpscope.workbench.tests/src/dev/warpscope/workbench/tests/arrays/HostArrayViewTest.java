package dev.warpscope.workbench.tests.arrays;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

import org.eclipse.cdt.dsf.debug.service.IRunControl.StepType;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.array.Mark;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** The CUDA Array view on a live host program, which needs no GPU. */
class HostArrayViewTest {
	private static final HostThreadId MAIN = new HostThreadId(1);

	@AfterEach
	void cleanUp() throws CoreException {
		Breakpoints.removeAll();
		ArrayDriver.closeAll();
	}

	static TestLaunch atFirstStop() throws CoreException {
		Breakpoints.atLine(Samples.source("containers"), Samples.line("containers", "first stop"), "");
		TestLaunch launch = TestLaunch.start(TestLaunch.programConfiguration(Samples.containers()));
		launch.nextStop();
		Trees.awaitSelection("main() at containers.cu");
		return launch;
	}

	@Test
	void theRecordTellsWhereAnAllocationEndsAndThatItWasFreed() throws CoreException {
		Breakpoints.atLine(StandInDriver.source("linked"), StandInDriver.line("linked", "frees rates"), "");
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.programConfiguration(StandInDriver.linked("linked"));
		Settings.ARGUMENTS.set(configuration, "graph-freed");
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();
			Trees.awaitSelection("graph_freed() at linked.c");
			ArrayDriver rates = ArrayDriver.open("rates + 10").enter("Shape", "991")
					.await("The shape takes 3,964 bytes, but the allocation ends after 3,960.");
			assertFalse(rates.enter("Shape", "990").await("990 float32").shown().contains("allocation"));

			new DebugServices(launch.launch()).step(MAIN, StepType.STEP_OVER);
			launch.nextStop();
			rates.await("has been freed");
		}
	}

	@Test
	void aStepMarksWhatItChanged() throws CoreException {
		try (TestLaunch launch = atFirstStop()) {
			ArrayDriver numbers = atCaret("mbers[7] = -1").await("15 float32 in host memory")
					.enter("Shape", "height, width").await("3 × 5");
			new DebugServices(launch.launch()).step(MAIN, StepType.STEP_OVER);
			launch.nextStop();
			numbers.await("Changed since the last stop 1").follow("DIFFERENT").await("[1][2] = -1, against 7.5");
			numbers.choose("last stop").await("1 of 15 differ").screenshot("array-changed");
			numbers.choose("array").enter("Compare with", "pointer").await("None of 15 differs");
			numbers.enter("Compare with", "staged").await("Not compared: staged has 3 elements");
		}
	}

	@Test
	void theNextNanIsInAnotherSlice(@TempDir Path folder) throws CoreException {
		try (TestLaunch launch = atFirstStop()) {
			ArrayDriver cube = ArrayDriver.open("cube").await("2 × 3 × 4 float64", "NaN 1, Inf 0, zeros 23");
			cube.menu("Go to Next NaN").await("[1][2][3] = NaN").screenshot("array-nan");
			assertEquals(List.of("0 0 0 0", "0 0 0 0", "0 0 0 NaN"), cube.cells());
			ImageData picture = cube.picture(folder);
			assertTrue(ArrayDriver.isMarked(picture, picture.width - 1, picture.height - 1, Mark.NAN));
			assertEquals("0 0 0 0", cube.slice(0).await("[0][2][3] = 0").cells().get(2));

			ArrayDriver many = ArrayDriver.open("many").await("100000 int32", "Mean 7");
			for (int i = 0; i < 12; i++) {
				many.mouse(SWT.MouseVerticalWheel, 0, 0);
			}
			many.mouse(SWT.MouseDown, 70, 10).mouse(SWT.MouseUp, 70, 10).await("[1] = 7").screenshot("array-zoomed");
			assertFalse(launch.session().isEnded());
		}
	}

	/** Puts the editor's caret before a text, and runs View as Array. */
	private static ArrayDriver atCaret(String text) {
		ITextEditor editor = Wait.present("the editor", () -> Workbench.call(() -> Optional
				.ofNullable(Adapters.adapt(Workbench.page().getActiveEditor(), ITextEditor.class))
				.filter(open -> open.getTitle().equals("containers.cu"))));
		return Workbench.call(() -> {
			Workbench.page().activate(editor);
			editor.selectAndReveal(editor.getDocumentProvider().getDocument(editor.getEditorInput()).get()
					.indexOf(text), 0);
			return ArrayDriver.ofSelection();
		});
	}
}
