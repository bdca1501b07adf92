package dev.warpscope.workbench.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import org.eclipse.cdt.dsf.concurrent.ImmediateRequestMonitor;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.debug.service.CudaFocus;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** The selection, and the editor's mark for the current line, as they go from one GPU thread to another. */
class ChangeOfThreadTest {
	@Test
	void onlyTheSelectedThreadsLineIsMarked(@TempDir Path folder) throws CoreException, IOException {
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.dumpConfiguration("hang");
		Settings.DUMP.set(configuration, Samples.dumpBesideSource("hang", folder).toString());
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();
			Workbench.showView(IDebugUIConstants.ID_DEBUG_VIEW);
			select(launch, 5, 8);
			select(launch, 0, 11);
			select(launch, 40, 12);
			assertEquals(List.of(12), Workbench.call(ChangeOfThreadTest::markedLines));
		}
	}

	@Test
	void theViewsOldSelectionDoesNotUndoANewOne() throws CoreException {
		try (TestLaunch launch = TestLaunch.ofDump("hang")) {
			FrameRef old = thread(5).frame(0);
			FrameRef wanted = thread(40).frame(0);
			DebugServices services = new DebugServices(launch.launch());
			IDMContext[] report = {services.frame(old)};
			// With its stack known, a thread is selected in the same turn of the executor.
			services.frameData(wanted);
			Optional<FrameRef> selected = services.<IGDBFocusSynchronizer, Optional<FrameRef>>ask(
					IGDBFocusSynchronizer.class, (focus, done) -> {
						focus.setFocus(report, new ImmediateRequestMonitor());
						((CudaFocus) focus).select(wanted);
						focus.setFocus(report, new ImmediateRequestMonitor());
						done.done(launch.session().selection());
					});
			assertEquals(Optional.of(wanted), selected);
		}
	}

	private static GpuThreadId thread(int x) {
		return new GpuThreadId(0, Dim3.ORIGIN, new Dim3(x, 0, 0));
	}

	/** The diagnosis can move the selection too, so it is made again until it shows. */
	private static void select(TestLaunch launch, int thread, int line) {
		GpuThreadId wanted = thread(thread);
		Wait.until("line " + line + " alone to be marked", () -> {
			if (launch.session().selection().filter(wanted.frame(0)::equals).isEmpty()) {
				Wait.get(launch.session().select(wanted.frame(0)));
			}
			return Workbench.call(ChangeOfThreadTest::markedLines).equals(List.of(line));
		});
	}

	private static List<Integer> markedLines() throws BadLocationException {
		List<Integer> lines = new ArrayList<>();
		if (Workbench.page().getActiveEditor() instanceof ITextEditor editor && editor.getTitle().equals("hang.cu")) {
			IAnnotationModel model = editor.getDocumentProvider().getAnnotationModel(editor.getEditorInput());
			Iterable<Annotation> marks = model::getAnnotationIterator;
			for (Annotation mark : marks) {
				if (mark.getType().endsWith("currentIP")) {
					lines.add(editor.getDocumentProvider().getDocument(editor.getEditorInput())
							.getLineOfOffset(model.getPosition(mark).getOffset()) + 1);
				}
			}
		}
		return lines;
	}
}
