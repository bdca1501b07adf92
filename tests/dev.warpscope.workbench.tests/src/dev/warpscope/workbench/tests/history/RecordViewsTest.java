package dev.warpscope.workbench.tests.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.binary.unpack.Content;
import dev.warpscope.core.InputException;
import dev.warpscope.core.array.ElementType;
import dev.warpscope.debug.record.ArrayWatchpoint;
import dev.warpscope.debug.record.RecorderBreakpoint;
import dev.warpscope.debug.record.SessionRecord;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.Checkout;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.arrays.ArrayView;
import dev.warpscope.ui.history.views.AllocationsView;
import dev.warpscope.ui.history.views.LaunchesView;

/** The CUDA Launches and CUDA Allocations views, on programs of the stand-in driver. */
class RecordViewsTest {
	@TempDir
	private Path folder;

	@AfterEach
	void tidy() throws CoreException {
		Breakpoints.removeAll();
		Workbench.run(() -> Workbench.page().closeAllEditors(false));
	}

	@Test
	void bothViewsStillShowAProgramThatHasEnded() throws Exception {
		try (TestLaunch launch = Runs.toLine("everything", "first launch")) {
			ViewDriver launches = ViewDriver.show(LaunchesView.ID).await("Launches: 0.");
			Runs.resume(launch);
			launch.awaitEnd();
			int first = line("first launch");
			assertEquals(List.of("cuMemAlloc||linked.c:" + (first - 3)
					+ "|failed: CUDA_ERROR_OUT_OF_MEMORY; asked for 4 TiB|||",
					"store|1|linked.c:" + first + "|0x, 7, 2.5|(4,2,1)|(256,1,1)|0x5000",
					"idle|1|linked.c:" + (first + 2) + "||(9,1,1)|(32,1,1)|default",
					"cuMemcpyDtoH||linked.c:" + (first + 3) + "|4,000 bytes from 0x to 0x|||default"),
					launches.await("Launches: 2.").rows());
			List<String> details = launches.select(1).details();
			assertTrue(details.containsAll(List.of("Kernel|store(float*, int, float)", "Argument 3|2.5",
					"|in 4,000 bytes from linked.c:" + line("first allocation"), "Shared memory|48 bytes",
					"Host stack|linked.c:" + first + ", in everything")), details.toString());
			Workbench.screenshot("launches-view");
			ViewDriver allocations = ViewDriver.show(AllocationsView.ID).await("Live: 4, with 4.344 KiB. Freed: 1.");
			assertEquals("0x|10,240|pitched|freed|linked.c:" + (line("first allocation") + 1) + "|linked.c:"
					+ (first + 5), allocations.select(1).selectedRow());
			Workbench.screenshot("allocations-view");
			assertFalse(allocations.select(0).menu("View as Array"));
			allocations.doubleClick();
			Wait.until("the line", () -> editorLine() == line("first allocation"));
		}
	}

	@Test
	void aFullRecordIsListedAndFiltered() throws Exception {
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("many 120000 0"))) {
			launch.awaitEnd();
			ViewDriver launches = open(SessionRecord.fileOf(launch.session()).orElseThrow())
					.await("Launches: 120,000, of which the latest");
			assertTrue(launches.size() > 70_000, "rows: " + launches.size());
			assertTrue(launches.selectedRow().startsWith("store|120,000|"), launches.selectedRow());
			Workbench.screenshot("launches-full");
			launches.filter("STORE 115000").await("Rows that match: 1.");
			assertTrue(launches.row(0).startsWith("store|115,000|"), launches.row(0));
			launches.filter("").await("are kept.");
			assertTrue(launches.selectedRow().startsWith("store|115,000|"), launches.selectedRow());
		}
	}

	@Test
	void aGraphShowsItsKernelsAndTheirFreedMemory() throws Exception {
		try (TestLaunch launch = TestLaunch.start(Runs.standIn("graph-freed"))) {
			launch.awaitEnd();
			ViewDriver launches = open(SessionRecord.fileOf(launch.session()).orElseThrow()).await("Launches: 2.");
			assertEquals("graph||linked.c:" + line("second launch of the graph") + "|store|||0x5000", launches.row(1));
			assertTrue(launches.row(2).contains("failed: CUDA_ERROR_ILLEGAL_ADDRESS"), launches.row(2));
			assertTrue(launches.select(1).details()
					.contains("|in memory freed at linked.c:" + line("frees rates")),
					launches.details().toString());
			assertFalse(launches.menu("Stop at This Launch"));
		}
	}

	@Test
	void anAllocationOpensAsAnArrayOfTheTypeThatKernelsGot() throws Exception {
		try (TestLaunch launch = Runs.toLine("overrun", "launch past the end")) {
			assertTrue(ViewDriver.show(AllocationsView.ID).await("Live: 1,").menu("View as Array"));
			ArrayView view = Wait.present("the array", () -> Workbench
					.call(() -> Optional.ofNullable((ArrayView) Workbench.page().findView(ArrayView.ID))));
			Wait.until("its values", () -> Workbench.call(() -> view.isUpToDate() && Workbench
					.controls(view.getAdapter(Composite.class), Link.class).stream()
					.anyMatch(link -> link.getText().contains("Greatest 1"))));
			assertEquals(List.of("1000", Optional.of(ElementType.FLOAT32)),
					Workbench.call(() -> List.of(view.spec().shape(), view.spec().type())));
			Workbench.screenshot("allocation-as-array");
			DialogDriver.open("dev.warpscope.ui.history.watch", "Stop at First NaN").accept();
			assertTrue(Wait.present("the watch", () -> RecorderBreakpoint.all(ArrayWatchpoint.class).stream()
					.findFirst()).label().endsWith("[NaN or Inf in 1,000 float32]"), launch.account());
			Workbench.run(() -> Workbench.page().hideView(view));
		}
	}

	/** The dump and the record are those that {@code warpscope run --dump} left of {@code late_fault.cu} on an H200. */
	@Test
	void theLaunchThatFaultedIsSelectedAmongThoseThatWereQueued() throws Exception {
		for (String name : List.of("core_955.nvcudmp", "vm-955-0.wsrec")) {
			try (Content content = Content.of(Checkout.fixture("records/late_fault/" + name + ".xz"))) {
				Files.copy(content.stream(), folder.resolve(name));
			}
		}
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.newConfiguration("late_fault");
		Settings.MODE.set(configuration, Mode.DUMP);
		Settings.DUMP.set(configuration, folder.resolve("core_955.nvcudmp").toString());
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();

			ViewDriver launches = ViewDriver.show(LaunchesView.ID).await("Stopped in launch 100 of relax.");
			assertTrue(launches.selectedRow().startsWith("relax|100|"), launches.selectedRow());
			assertEquals(300, launches.size());
		}
	}

	@Test
	void aFileThatIsNoRecordIsRefusedByName() throws Exception {
		Workbench.openDebugPerspective();
		assertEquals(0, open(Files.writeString(folder.resolve("notes.wsrec"), "notes")).await("notes.wsrec").size());
	}

	@Test
	void anUnrecordedLaunchSaysSo() throws Exception {
		ILaunchConfigurationWorkingCopy configuration = Runs.standIn("everything");
		Settings.RECORD.set(configuration, false);
		try (TestLaunch launch = Runs.toLine(configuration, StandInDriver.source("linked"), line("first launch"))) {
			assertEquals(0, ViewDriver.show(LaunchesView.ID).await("This launch is not recorded").size());
			assertThrows(InputException.class, () -> ArrayWatchpoint.requireWatchable(launch.session()));
		}
	}

	/** Opens a file as File > Open File does. */
	private static ViewDriver open(Path file) {
		Workbench.call(() -> IDE.openEditor(Workbench.page(), file.toUri(),
				IDE.getEditorDescriptor(file.toString(), true, false).getId(), true));
		return ViewDriver.show(LaunchesView.ID);
	}

	private static int editorLine() {
		return Workbench.call(() -> Workbench.page().getActiveEditor() instanceof ITextEditor editor
				? ((ITextSelection) editor.getSelectionProvider().getSelection()).getStartLine() + 1 : 0);
	}

	private static int line(String comment) {
		return StandInDriver.line("linked", comment);
	}
}
