package dev.warpscope.ui.diagnostics.source;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.ISourceLocator;
import org.eclipse.debug.core.sourcelookup.ISourceLookupDirector;
import org.eclipse.swt.widgets.Shell;

import dev.warpscope.core.InputException;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.source.SourceSearch;
import dev.warpscope.ui.diagnostics.work.Background;
import dev.warpscope.ui.source.Locating;

/** Finds the files that a report's paths mean, also where they are paths of another machine. It may block. */
public final class SourceFinder {
	private final Report report;
	private final Map<String, Optional<SourceFile>> known = new HashMap<>();

	public SourceFinder(Report report) {
		this.report = report;
	}

	/** The project of the report's configuration. */
	public Optional<IProject> project() {
		try {
			return report.configuration().isEmpty() ? Optional.empty()
					: new LaunchTarget(report.configuration().get()).project();
		} catch (CoreException e) {
			// The configuration has been deleted since.
			return Optional.empty();
		}
	}

	/** The file by the launch's source lookup, else by the {@link SourceSearch}, as for a frame. */
	public Optional<SourceFile> find(SourceLocation location) {
		return known.computeIfAbsent(location.path(),
				path -> lookUp(path).or(() -> search().find(path).map(SourceFile::of)));
	}

	/** As {@link #find}, or an explanation of how to make the file known. */
	public SourceFile require(SourceLocation location) throws InputException {
		return find(location).orElseThrow(() -> new InputException(Messages.NOT_FOUND.text(location.path())));
	}

	/** Opens an editor at the line. If the file is not found, the user can say where it is. */
	public static CompletableFuture<Boolean> open(Shell shell, Report report, SourceLocation location,
			boolean activate) {
		return Background.run(shell, Messages.OPEN.text(location), (prompts, monitor) -> {
			if (new SourceFinder(report).find(location).isEmpty()) {
				if (!prompts.confirm(Messages.LOCATE.text(location.path()), Locating.label())
						|| !prompts.call(parent -> Locating.ask(parent, location))) {
					throw new OperationCanceledException();
				}
			}
			SourceFile file = new SourceFinder(report).require(location);
			prompts.call(parent -> file.show(location.line(), activate));
		});
	}

	/** The files below a folder of the workspace that have a fitting name and are not derived. */
	public static List<SourceFile> filesIn(IContainer folder, Predicate<String> name) throws CoreException {
		return SourceSearch.filesIn(folder, name).stream().flatMap(file -> SourceFile.of(file).stream()).toList();
	}

	private SourceSearch search() {
		List<Path> inputs = new ArrayList<>();
		try {
			if (report.configuration().isPresent()) {
				inputs.addAll(SourceSearch.of(report.configuration().get()).inputs());
			}
		} catch (CoreException e) {
			// The configuration has been deleted since; the findings still name their inputs.
			inputs.clear();
		}
		report.findings().stream().flatMap(finding -> finding.facts().inputs().stream()).distinct().map(File::new)
				.filter(File::isFile).map(input -> input.getAbsoluteFile().toPath()).forEach(inputs::add);
		return new SourceSearch(project(), inputs);
	}

	private Optional<SourceFile> lookUp(String path) {
		try {
			Optional<ISourceLocator> live = report.session().filter(session -> !session.isEnded())
					.map(session -> session.launch().getSourceLocator());
			if (live.orElse(null) instanceof ISourceLookupDirector director) {
				return ask(director, path);
			}
			return report.configuration().isPresent() ? lookUp(report.configuration().get(), path) : Optional.empty();
		} catch (CoreException e) {
			// A deleted configuration or a broken container: the other ways to find the file remain.
			return Optional.empty();
		}
	}

	private static Optional<SourceFile> lookUp(ILaunchConfiguration stored, String path) throws CoreException {
		// CDT reads the configuration as it searches, and logs an error if it has been deleted meanwhile.
		ILaunchConfiguration configuration = stored.copy(stored.getName());
		String id = configuration.getAttribute(ILaunchConfiguration.ATTR_SOURCE_LOCATOR_ID,
				configuration.getType().getSourceLocatorId());
		if (id == null || !(DebugPlugin.getDefault().getLaunchManager()
				.newSourceLocator(id) instanceof ISourceLookupDirector director)) {
			return Optional.empty();
		}
		try {
			String memento = configuration.getAttribute(ILaunchConfiguration.ATTR_SOURCE_LOCATOR_MEMENTO, "");
			if (memento.isEmpty()) {
				director.initializeDefaults(configuration);
			} else {
				director.initializeFromMemento(memento, configuration);
			}
			return ask(director, path);
		} finally {
			director.dispose();
		}
	}

	private static Optional<SourceFile> ask(ISourceLookupDirector director, String path) throws CoreException {
		return Stream.of(director.findSourceElements(path)).flatMap(found -> fileOf(found).stream()).findFirst();
	}

	private static Optional<SourceFile> fileOf(Object element) {
		return element instanceof IFile file ? SourceFile.of(file) : SourceSearch.fileOf(element).map(SourceFile::of);
	}
}
