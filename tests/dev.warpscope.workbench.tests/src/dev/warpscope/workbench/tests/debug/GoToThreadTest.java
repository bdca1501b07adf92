package dev.warpscope.workbench.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** The "Go to GPU Thread" dialog, on a real dump. */
class GoToThreadTest {
	private static final String COMMAND = "dev.warpscope.ui.goToThread";

	@Test
	void showsRangesExplainsAndSelects() throws CoreException {
		try (TestLaunch launch = TestLaunch.ofDump("divergent")) {
			Workbench.showView(IDebugUIConstants.ID_DEBUG_VIEW);
			Trees.awaitSelection("> invert()");
			Wait.until("the command to be enabled", () -> Workbench
					.call(() -> Workbench.window().getService(ICommandService.class).getCommand(COMMAND).isEnabled()));
			Workbench.call(() -> Workbench.window().getService(IHandlerService.class).executeCommand(COMMAND, null));
			Shell dialog = Workbench.shell("Go to GPU Thread");
			assertTrue(texts(dialog).containsAll(List.of("(0,0,0) to (3,3,0)", "(0,0,0) to (15,3,0)", "1, 1, 0")));

			assertFalse(enter(dialog, "4", "0"));
			assertTrue(shows(dialog, "(4,0,0) lies outside (0,0,0) to (3,3,0)"));
			assertFalse(enter(dialog, "1;1", "0"));
			assertTrue(shows(dialog, "is not an index"));
			assertTrue(enter(dialog, "1, 1", "6, 2"));
			Wait.until("the explanation", () -> shows(dialog, "is not resident"));
			Workbench.screenshot("go-to-thread", dialog);

			assertTrue(enter(dialog, "(3,3,0)", "2,1"));
			Wait.until("the dialog to close", () -> Workbench.call(dialog::isDisposed));
			assertEquals(Optional.of(new GpuThreadId(0, new Dim3(3, 3, 0), new Dim3(2, 1, 0)).frame(1)),
					launch.session().selection());
		}
	}

	/** Fills the fields in, and presses the button if it is enabled. */
	private static boolean enter(Shell dialog, String block, String thread) {
		return Workbench.call(() -> {
			List<Text> fields = Workbench.controls(dialog, Text.class).stream().filter(Text::getEditable).toList();
			fields.get(0).setText(block);
			fields.get(1).setText(thread);
			boolean enabled = dialog.getDefaultButton().isEnabled();
			if (enabled) {
				dialog.getDefaultButton().notifyListeners(SWT.Selection, null);
			}
			return enabled;
		});
	}

	private static boolean shows(Shell dialog, String text) {
		return texts(dialog).stream().anyMatch(shown -> shown.contains(text));
	}

	private static List<String> texts(Shell dialog) {
		return Workbench.call(() -> Stream.concat(Workbench.controls(dialog, Label.class).stream().map(Label::getText),
				Workbench.controls(dialog, Text.class).stream().map(Text::getText)).toList());
	}
}
