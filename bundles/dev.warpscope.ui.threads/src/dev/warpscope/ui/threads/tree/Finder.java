package dev.warpscope.ui.threads.tree;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;

import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.debug.threads.Search;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.threads.Page;
import dev.warpscope.ui.threads.Scene;

/** Find Threads Where: asks for the condition, runs the search as a job, and says how it stands. */
final class Finder {
	private final Page page;
	private final Link line;
	private final Runnable changed;
	private String condition = "";
	private Run run;

	/** One search. Its result is good for the stop at which it began. */
	private final class Run extends Job {
		private static final int POLL_MILLIS = 200;

		private final Scene scene;
		private final FunctionScope scope;
		private final Ranges threads;
		private volatile Search search;
		private volatile boolean stopping;
		private boolean finished;

		Run(Scene scene, FunctionScope scope, Grid grid, Ranges threads) {
			super(Messages.FINDING.text(condition));
			this.scene = scene;
			this.scope = scope;
			this.threads = threads;
			search = Search.of(grid, condition, threads.size());
		}

		@Override
		protected IStatus run(IProgressMonitor monitor) {
			SubMonitor progress = SubMonitor.convert(monitor, getName(), (int) threads.size());
			Executor ui = Ui.whileAlive(line);
			CompletableFuture<Optional<String>> end = Search.run(scene.state(), scope, search.grid(), threads,
					search.condition(), () -> stopping || monitor.isCanceled(), report -> search = report)
					.handle((result, failure) -> Optional.ofNullable(failure).flatMap(Scene::explain));
			for (long reported = 0; !end.isDone();) {
				end.copy().completeOnTimeout(Optional.empty(), POLL_MILLIS, TimeUnit.MILLISECONDS).join();
				long asked = search.asked();
				progress.worked((int) (asked - reported));
				reported = asked;
				ui.execute(Finder.this::describe);
			}
			ui.execute(() -> {
				finished = true;
				describe();
				changed.run();
			});
			return end.join().map(Status::error).orElse(Status.OK_STATUS);
		}
	}

	Finder(Page page, Composite bar, Runnable changed) {
		this.page = page;
		this.changed = changed;
		line = new Link(bar, SWT.NONE);
		GridDataFactory.fillDefaults().span(2, 1).grab(true, false).hint(1, SWT.DEFAULT).applyTo(line);
		line.addListener(SWT.Selection, event -> {
			if (run != null && !run.finished) {
				cancel();
			} else {
				clear();
				changed.run();
			}
		});
	}

	/** Opens the dialog. */
	void ask(Scene scene) {
		scene.when(scene.state().grids(), grids -> {
			if (grids.isEmpty()) {
				page.status(Messages.FIND_NEEDS_STOP.text());
				return;
			}
			Grid grid = scene.grid(grids);
			scene.when(scene.scope(), scope -> scene.when(scene.state().resident(grid), resident -> {
				FindDialog dialog = new FindDialog(line.getShell(), condition, scope, grid, resident, scene.thread());
				if (dialog.open() == Window.OK && !line.isDisposed()) {
					cancel();
					condition = dialog.condition();
					run = new Run(scene, scope, grid, dialog.threads());
					describe();
					run.schedule();
				}
			}));
		});
	}

	/** The threads that a finished search found at this stop. A search of an earlier stop is dropped. */
	Optional<Map<Grid, Ranges>> matches(GpuState state) {
		if (run != null && run.scene.state() != state) {
			clear();
		}
		return Optional.ofNullable(run).filter(last -> last.finished)
				.map(last -> Map.of(last.search.grid(), last.search.matches()));
	}

	void cancel() {
		if (run != null) {
			run.stopping = true;
		}
	}

	void clear() {
		cancel();
		run = null;
		describe();
	}

	private void describe() {
		if (run != null) {
			Search search = run.search;
			String found = Messages.FOUND.text(GridText.threadCount(search.matches().size()), search.condition());
			Messages partial = run.finished ? Messages.STOPPED : Messages.SEARCHING;
			String asked = search.asked() == search.total() ? ""
					: partial.text(GridText.number(search.asked()), GridText.number(search.total()));
			String text = Stream.concat(Stream.of(found, asked), search.unknown().entrySet().stream()
					.map(reason -> Messages.UNKNOWN.text(GridText.threadCount(reason.getValue()),
							reason.getKey().replaceFirst("\\.$", ""))))
					.filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
			line.setText(LegacyActionTools.escapeMnemonics(text).replaceAll("(?i)<(?=/?a[ >])", "< ") + " <a>"
					+ (run.finished ? Messages.SHOW_ALL : Messages.CANCEL).text() + "</a>");
		}
		page.reveal(line, run != null);
	}
}
