package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

import org.eclipse.cdt.debug.core.sourcelookup.MappingSourceContainer;
import org.eclipse.cdt.debug.internal.core.sourcelookup.MapEntrySourceContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.sourcelookup.AbstractSourceLookupDirector;
import org.eclipse.debug.core.sourcelookup.ISourceContainer;
import org.eclipse.debug.core.sourcelookup.containers.DefaultSourceContainer;
import org.eclipse.swt.widgets.Button;
import org.eclipse.ui.IURIEditorInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import dev.warpscope.core.process.Shell;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** Programs that were built where their sources are not. */
class SourcesTest {
	@RegisterExtension
	final Scratch scratch = new Scratch();

	@Test
	void aPathMappingServesBreakpointsAndTheEditor() throws CoreException, IOException {
		Path source = scratch.awkwardCopy(Samples.source("reporter"));
		source = Files.move(source, source.resolveSibling("reporter.cu"));
		ILaunchConfigurationWorkingCopy configuration = builtElsewhere();
		MappingSourceContainer mapping = new MappingSourceContainer("far");
		mapping.addMapEntry(new MapEntrySourceContainer("/far/away",
				new org.eclipse.core.runtime.Path(source.getParent().toString())));
		AbstractSourceLookupDirector director = (AbstractSourceLookupDirector) Scratch.manager()
				.newSourceLocator(configuration.getType().getSourceLocatorId());
		director.initializeDefaults(configuration);
		director.setSourceContainers(new ISourceContainer[] {mapping, new DefaultSourceContainer()});
		configuration.setAttribute(ILaunchConfiguration.ATTR_SOURCE_LOCATOR_MEMENTO, director.getMemento());
		configuration.setAttribute(ILaunchConfiguration.ATTR_SOURCE_LOCATOR_ID, director.getId());
		assertStopsAndShows(configuration, source);
	}

	@Test
	void theProjectsOnlyFileOfThatNameNeedsNoMapping() throws CoreException, IOException {
		IFile source = scratch.copy(Samples.source("reporter"), scratch.project("near"), "src/reporter.cu");
		ILaunchConfigurationWorkingCopy configuration = builtElsewhere();
		Settings.PROJECT.set(configuration, "near");
		assertStopsAndShows(configuration, source.getLocation().toFile().toPath());
	}

	@Test
	void aDumpsMissingSourceCanBeLocated() throws CoreException {
		try (TestLaunch launch = TestLaunch.ofDump("host_pointer")) {
			Widgets window = new Widgets(Workbench.call(() -> Workbench.window().getShell()));
			Wait.until("the offer to locate it", () -> Workbench.call(() -> window.visible(Button.class).stream()
					.anyMatch(button -> button.getText().startsWith("Locate File"))));
			assertTrue(window.allText().contains("host_pointer.cu"));
		}
	}

	private static ILaunchConfigurationWorkingCopy builtElsewhere() throws CoreException {
		Path source = Samples.source("reporter");
		// nvcc hands this option to a shell.
		String mapping = Shell.quote("-fdebug-prefix-map=" + source.getParent() + "=/far/away");
		ILaunchConfigurationWorkingCopy configuration = TestLaunch
				.programConfiguration(Samples.build(source, "-g", "-Xcompiler=" + mapping));
		Settings.COMMAND_PREFIX.set(configuration, "env");
		Settings.DEBUGGER.set(configuration, Tools.debugger().toString());
		return configuration;
	}

	private static void assertStopsAndShows(ILaunchConfigurationWorkingCopy configuration, Path source)
			throws CoreException, IOException {
		Launches.breakAt(source, "char *note");
		try (TestLaunch launch = TestLaunch.start(configuration)) {
			launch.nextStop();
			assertEquals("report", Launches.function(launch));
			Wait.until("the editor", () -> Workbench.call(() -> Workbench.page().getActiveEditor() != null
					&& Workbench.page().getActiveEditor().getEditorInput() instanceof IURIEditorInput input
					&& Path.of(input.getURI()).equals(source)));
		}
	}
}
