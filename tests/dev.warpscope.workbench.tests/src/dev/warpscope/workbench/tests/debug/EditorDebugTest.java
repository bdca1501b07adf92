package dev.warpscope.workbench.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

import org.eclipse.cdt.ui.text.c.hover.ICEditorTextHover;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.Checkout;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** Debugging from the editor: its breakpoints and its hover. */
class EditorDebugTest {
	@AfterEach
	void cleanUp() throws CoreException {
		Breakpoints.removeAll();
		Workbench.run(() -> Workbench.page().closeAllEditors(false));
	}

	@Test
	void aBreakpointInAHeaderIsHitAndAgainAfterTerminateAndRelaunch() throws CoreException {
		Workbench.openDebugPerspective();
		toggleBreakpoint(Checkout.fixture("programs/with_header.cuh"), 5);
		try (TestLaunch first = TestLaunch.start(TestLaunch.programConfiguration(Samples.program("with_header")))) {
			assertEquals(Stop.Reason.BREAKPOINT, first.nextStop().reason());
			Trees.awaitSelection("> twice() at with_header.cuh:5");
			awaitHover("with_header.cuh", "doubled", "doubled = 42");
			Workbench.call(() -> Workbench.window().getService(IHandlerService.class)
					.executeCommand("org.eclipse.debug.ui.commands.TerminateAndRelaunch", null));
			first.awaitEnd();
			try (TestLaunch second = TestLaunch.adopt(Wait.present("the second launch", () -> another(first)))) {
				assertEquals(Stop.Reason.BREAKPOINT, second.nextStop().reason());
				Trees.awaitSelection("> twice() at with_header.cuh:5");
			}
		}
	}

	@Test
	void theHoverFollowsTheGpuThread(@TempDir Path folder) throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.dumpConfiguration("divergent");
		Settings.DUMP.set(configuration, Samples.dumpBesideSource("divergent", folder).toString());
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();
			for (int x = 2; x <= 3; x++) {
				Wait.get(launch.session().select(new GpuThreadId(0, new Dim3(3, 3, 0), new Dim3(x, 1, 0)).frame(1)));
				awaitHover("divergent.cu", "column =", "column = " + (48 + x));
			}
		}
	}

	/** While a build is queued, the platform also lists a stand-in for the launch, which has no session. */
	private static Optional<ILaunch> another(TestLaunch first) {
		return Stream.of(DebugPlugin.getDefault().getLaunchManager().getLaunches())
				.filter(launch -> launch != first.launch()
						&& CudaSessions.of(launch).filter(session -> !session.isEnded()).isPresent())
				.findFirst();
	}

	private static void toggleBreakpoint(Path file, int line) {
		Workbench.call(() -> {
			ITextEditor editor = (ITextEditor) IDE.openEditorOnFileStore(Workbench.page(),
					EFS.getLocalFileSystem().fromLocalFile(file.toFile()));
			editor.selectAndReveal(viewer(editor).getDocument().getLineOffset(line - 1), 0);
			var selection = editor.getSelectionProvider().getSelection();
			DebugUITools.getToggleBreakpointsTargetManager().getToggleBreakpointsTarget(editor, selection)
					.toggleLineBreakpoints(editor, selection);
			return editor;
		});
		Wait.until("the breakpoint", () -> DebugPlugin.getDefault().getBreakpointManager().hasBreakpoints());
	}

	/** Hovers over the first word of a text, in the editor that the stop opens. */
	private static void awaitHover(String file, String text, String shown) {
		IEditorPart editor = Wait.present("the editor of " + file, () -> Workbench.call(() -> Optional
				.ofNullable(Workbench.page().getActiveEditor()).filter(open -> open.getTitle().equals(file))));
		Wait.until("the hover " + shown, () -> hover(editor, text).contains(shown));
	}

	/** The editor, too, asks its hovers outside the UI thread. */
	@SuppressWarnings("deprecation")
	private static String hover(IEditorPart editor, String text) {
		ICEditorTextHover hover = Workbench
				.call(() -> Adapters.adapt(DebugUITools.getDebugContext(), ICEditorTextHover.class));
		if (hover == null) {
			return "";
		}
		hover.setEditor(editor);
		ITextViewer viewer = Workbench.call(() -> viewer(editor));
		int offset = viewer.getDocument().get().indexOf(text);
		return String.valueOf(hover.getHoverInfo(viewer, hover.getHoverRegion(viewer, offset + 1)))
				.replaceAll("<[^>]*>", "");
	}

	private static ITextViewer viewer(IEditorPart editor) {
		return (ITextViewer) editor.getAdapter(ITextOperationTarget.class);
	}
}
