package dev.warpscope.ui.diagnostics.source;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.eclipse.cdt.core.model.ITranslationUnit;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IStorage;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.ISourceLocator;
import org.eclipse.debug.core.sourcelookup.ISourceLookupDirector;
import org.eclipse.swt.widgets.Shell;

import dev.warpscope.core.InputException;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.ui.diagnostics.work.Background;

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

	/** The file by the launch's source lookup, else at its own path, else by its name in the workspace. */
	public Optional<SourceFile> find(SourceLocation location) {
		return known.computeIfAbsent(location.path(),
				path -> lookUp(path).or(() -> existing(path)).or(() -> byName(location)));
	}

	/** As {@link #find}, or an explanation of how to make the file known. */
	public SourceFile require(SourceLocation location) throws InputException {
		return find(location).orElseThrow(() -> new InputException(Messages.NOT_FOUND.text(location.path())));
	}

	/** Opens an editor at the line. */
	public static CompletableFuture<Boolean> open(Shell shell, Report report, SourceLocation location,
			boolean activate) {
		return Background.run(shell, Messages.OPEN.text(location), (prompts, monitor) -> {
			SourceFile file = new SourceFinder(report).require(location);
			prompts.call(parent -> file.show(location.line(), activate));
		});
	}

	/** The files below a folder of the workspace that have a fitting name and are not derived. */
	public static List<SourceFile> filesIn(IContainer folder, Predicate<String> name) throws CoreException {
		List<SourceFile> files = new ArrayList<>();
		folder.accept(proxy -> {
			if (proxy.getType() == IResource.FILE && !proxy.isDerived() && name.test(proxy.getName())) {
				SourceFile.of((IFile) proxy.requestResource()).ifPresent(files::add);
			}
			return !proxy.isDerived();
		}, IResource.NONE);
		return files;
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

	private static Optional<SourceFile> lookUp(ILaunchConfiguration configuration, String path) throws CoreException {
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
		if (element instanceof IFile file) {
			return SourceFile.of(file);
		}
		IPath location = element instanceof IStorage storage ? storage.getFullPath() : null;
		return Optional.ofNullable(element instanceof ITranslationUnit unit ? unit.getLocation() : location)
				.flatMap(path -> existing(path.toOSString()));
	}

	private static Optional<SourceFile> existing(String path) {
		File file = new File(path);
		return file.isAbsolute() && file.isFile() ? Optional.of(SourceFile.of(file.toPath())) : Optional.empty();
	}

	/** Of several files of the name, the one in the launch's project or with more folders in common; never a guess. */
	private Optional<SourceFile> byName(SourceLocation location) {
		List<SourceFile> named;
		try {
			named = filesIn(ResourcesPlugin.getWorkspace().getRoot(), location.fileName()::equals);
		} catch (CoreException e) {
			// A project was closed during the search.
			return Optional.empty();
		}
		Optional<IProject> project = project();
		Comparator<SourceFile> fit = Comparator
				.comparing((SourceFile file) -> file.resource().map(IFile::getProject).equals(project))
				.thenComparingInt(file -> commonEnding(file.path(), location.path()));
		return named.stream().max(fit).filter(best -> named.stream()
				.allMatch(other -> other.path().equals(best.path()) || fit.compare(other, best) < 0));
	}

	private static int commonEnding(Path local, String foreign) {
		String[] names = foreign.split("[/\\\\]");
		int count = 0;
		while (count < Math.min(names.length, local.getNameCount())
				&& local.getName(local.getNameCount() - 1 - count).toString().equals(names[names.length - 1 - count])) {
			count++;
		}
		return count;
	}
}
