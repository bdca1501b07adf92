package dev.warpscope.workbench.tests.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import org.eclipse.cdt.debug.core.sourcelookup.MappingSourceContainer;
import org.eclipse.cdt.debug.internal.core.sourcelookup.MapEntrySourceContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.sourcelookup.ISourceContainer;
import org.eclipse.debug.core.sourcelookup.ISourceLookupDirector;
import org.eclipse.jface.text.ITextOperationTarget;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.AbstractMarkerAnnotationModel;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.finding.Certainty;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.project.create.MakefileProject;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.diagnostics.source.SourceFinder;

class MarkersTest extends Bench {
	private List<IMarker> markers() throws CoreException {
		settle();
		return List.of(root.findMarkers(MARKER, false, IResource.DEPTH_INFINITE));
	}

	private List<String> described() throws CoreException {
		return markers().stream().map(marker -> marker.getResource().getFullPath() + ":"
				+ marker.getAttribute(IMarker.LINE_NUMBER, 0) + " " + marker.getAttribute(IMarker.SEVERITY, -1) + " "
				+ marker.getAttribute(IMarker.MESSAGE, "")).sorted().toList();
	}

	@Test
	void marksEveryLineOfAFindingOnceAndGoesWithTheBoard() throws Exception {
		IFile file = sample("race");
		Report report = report(error("A race.").certainty(Certainty.LIKELY).at(at(file, 5))
				.related(at(file, 6), "Read"));
		board.post(report);
		List<IMarker> first = markers();
		board.post(report);
		assertEquals(first, markers());
		assertEquals(List.of("/diagnosed/race.cu:5 2 Likely: A race.", "/diagnosed/race.cu:6 0 Read — Likely: A race."),
				described());
		assertTrue(first.get(0).isSubtypeOf(IMarker.PROBLEM));
		board.clearFinished();
		assertEquals(List.of(), markers());
	}

	@Test
	void findingsWithoutALineGoOnTheProjectOrTheWorkspace() throws Exception {
		board.post(Report.of(configuration(Path.of("p")).doSave(), List.of(error("own").build())));
		board.post(report(error("nobody's").at(new SourceLocation("/far/unknown.cu", 4))));
		assertEquals(List.of("/:0 2 nobody's", "/diagnosed:0 2 own"), described());
	}

	@Test
	void aPathOfAnotherMachineFindsItsFileButNeverAGuess() throws Exception {
		file("solver/one.cu", "");
		file("solver/twice.cu", "");
		file("tests/twice.cu", "");
		board.post(report(error("a").at(new SourceLocation("C:\\src\\one.cu", 1)),
				error("b").at(new SourceLocation("/far/tests/twice.cu", 2)),
				error("c").at(new SourceLocation("/far/twice.cu", 3))));
		assertEquals(List.of("/:0 2 c", "/diagnosed/solver/one.cu:1 2 a", "/diagnosed/tests/twice.cu:2 2 b"),
				described());
	}

	@Test
	void thePathMappingOfTheConfigurationComesFirst(@TempDir Path folder) throws Exception {
		file("mapped.cu", "");
		Path wanted = Files.writeString(folder.resolve("mapped.cu"), "");
		ILaunchConfigurationWorkingCopy configuration = configuration(Path.of("p"));
		ISourceLookupDirector director = (ISourceLookupDirector) launches
				.newSourceLocator(configuration.getType().getSourceLocatorId());
		director.initializeDefaults(configuration);
		MappingSourceContainer mapping = new MappingSourceContainer("cluster");
		mapping.addMapEntry(new MapEntrySourceContainer("/far",
				new org.eclipse.core.runtime.Path(folder.toString())));
		director.setSourceContainers(new ISourceContainer[] {mapping});
		configuration.setAttribute(ILaunchConfiguration.ATTR_SOURCE_LOCATOR_MEMENTO, director.getMemento());
		director.dispose();
		assertEquals(wanted, new SourceFinder(Report.of(configuration.doSave(), List.of()))
				.require(new SourceLocation("/far/mapped.cu", 1)).path());
	}

	@Test
	void aFileOutsideTheWorkspaceShowsTheMarkerInItsEditor(@TempDir Path folder) throws Exception {
		Path file = Files.writeString(folder.resolve("outside.cpp"), "int a;\nint b;\n");
		board.post(report(error("far").at(new SourceLocation(file.toString(), 2))));
		IMarker marker = markers().get(0);
		resolve(marker, "Open outside.cpp:2");
		ITextEditor editor = editorAt("outside.cpp", 2);
		assertNotNull(Workbench.call(() -> ((AbstractMarkerAnnotationModel) editor.getDocumentProvider()
				.getAnnotationModel(editor.getEditorInput())).getMarkerPosition(marker)));
	}

	@Test
	void quickFixOffersWhatCanBeDoneBestFirst() throws Exception {
		ILaunchConfiguration configuration = configuration(Path.of("p")).doSave();
		board.post(Report.of(configuration, List.of(error("busy").fix(new Fix.UseGpu("Use GPU 1", "GPU-1"))
				.fix(new Fix.Advice("Wait")).fix(new Fix.CopyText("Copy", "x")).build())));
		IMarker marker = markers().get(0);
		assertEquals(List.of("Use GPU 1", "Copy", "Show the evidence in CUDA Diagnostics"), Workbench.call(() -> Stream
				.of(IDE.getMarkerHelpRegistry().getResolutions(marker)).map(IMarkerResolution::getLabel).toList()));
		resolve(marker, "Use GPU 1");
		Wait.until("the choice to be saved", () -> "GPU-1".equals(Settings.GPU.get(configuration)));
	}

	@Test
	void quickFixInTheEditorListsTheFix() throws Exception {
		MakefileProject.create(project, Optional.empty(), null);
		IFile file = sample("race");
		board.post(report(error("A race.").at(at(file, 5)).fix(new Fix.CopyText("Copy the barrier", "x"))));
		IMarker marker = markers().get(0);
		Workbench.call(() -> IDE.openEditor(Workbench.page(), marker));
		ITextEditor editor = editorAt("race.cu", 5);
		Workbench.run(() -> editor.getAdapter(ITextOperationTarget.class).doOperation(ISourceViewer.QUICK_ASSIST));
		Wait.until("the proposal", () -> Workbench.call(() -> Stream.of(Display.getCurrent().getShells())
				.flatMap(shell -> Workbench.controls(shell, Table.class).stream())
				.flatMap(table -> Stream.of(table.getItems()))
				.anyMatch(item -> "Copy the barrier".equals(item.getText()))));
	}

	@Test
	void aVeryLongMessageStillGetsItsMarker() throws Exception {
		board.post(report(error("é".repeat(70_000))));
		assertEquals(1, markers().size());
	}

	private static void resolve(IMarker marker, String label) {
		Workbench.run(() -> Stream.of(IDE.getMarkerHelpRegistry().getResolutions(marker))
				.filter(resolution -> resolution.getLabel().equals(label)).findFirst().orElseThrow().run(marker));
	}
}
