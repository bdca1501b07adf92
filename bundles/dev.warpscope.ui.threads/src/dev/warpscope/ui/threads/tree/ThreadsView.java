package dev.warpscope.ui.threads.tree;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IMemento;
import org.eclipse.ui.actions.ActionFactory;

import dev.warpscope.core.InputException;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.model.UserCode;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.ThreadFilter;
import dev.warpscope.debug.threads.Futures;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.threads.Actions;
import dev.warpscope.ui.threads.GpuView;
import dev.warpscope.ui.threads.Icon;
import dev.warpscope.ui.threads.Page;
import dev.warpscope.ui.threads.Scene;
import dev.warpscope.ui.threads.Target;

/** The CUDA Threads view: all resident threads, grouped by source line, by grid or by hardware. */
public final class ThreadsView extends GpuView {
	/** The view's id. */
	public static final String ID = "dev.warpscope.ui.threads.threads";

	private static final String GROUPING = "grouping";
	private static final int TYPING_MILLIS = 300;

	private Grouping grouping;
	private Text filter;
	private NodeTree tree;
	private Finder finder;
	/** The thread that the tree last opened down to, so that it does not undo the user's scrolling. */
	private Optional<GpuThreadId> sought = Optional.empty();

	private enum Grouping {
		LOCATION(Messages.BY_LOCATION), GRID(Messages.BY_GRID), HARDWARE(Messages.BY_HARDWARE);

		private final Messages label;

		Grouping(Messages label) {
			this.label = label;
		}
	}

	@Override
	protected void create(Page page, IToolBarManager toolbar) {
		Composite bar = page.bar(2);
		grouping = saved(GROUPING, Grouping.LOCATION);
		Actions.choice(bar, Messages.GROUPING.text(), grouping, choice -> choice.label.text(), choice -> {
			grouping = choice;
			sought = Optional.empty();
			tree.clear();
			refresh();
		});
		filter = new Text(bar, SWT.SEARCH | SWT.ICON_CANCEL);
		filter.setMessage(Messages.FILTER_HINT.text());
		Actions.name(filter, Messages.FILTER_HELP.text());
		GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(filter);
		Runnable typed = () -> Ui.whileAlive(filter).execute(this::refresh);
		filter.addListener(SWT.Modify, event -> event.display.timerExec(TYPING_MILLIS, typed));
		filter.addListener(SWT.DefaultSelection, event -> {
			event.display.timerExec(-1, typed);
			refresh();
		});
		finder = new Finder(page, bar, this::refresh);

		tree = new NodeTree(page.content());
		tree.control().addListener(SWT.DefaultSelection, event -> scene()
				.ifPresent(scene -> target().ifPresent(target -> target.focus(scene, Optional.empty()))));
		Action copy = Actions.of(Messages.COPY.text(), () -> {
			if (filter.isFocusControl()) {
				filter.copy();
			} else {
				Actions.copy(tree.selection().stream().map(row -> List.of(row.label(), row.details())).toList());
			}
		});
		Action find = Actions.of(Messages.FIND.text(), Icon.FIND, this::find);
		getViewSite().getActionBars().setGlobalActionHandler(ActionFactory.COPY.getId(), copy);
		getViewSite().getActionBars().setGlobalActionHandler(ActionFactory.FIND.getId(), find);
		toolbar.add(find);
		Actions.menu(tree.control(), menu -> {
			scene().ifPresent(scene -> target().ifPresent(target -> target.fill(menu, scene, Optional.empty())));
			menu.add(copy);
			menu.add(find);
		});
	}

	/** Asks for a condition, and narrows the view to the threads in which it holds. */
	public void find() {
		scene().ifPresentOrElse(finder::ask, () -> page().status(Messages.FIND_NEEDS_STOP.text()));
	}

	@Override
	public void saveState(IMemento memento) {
		memento.putString(GROUPING, grouping.name());
	}

	@Override
	public void dispose() {
		if (finder != null) {
			finder.cancel();
		}
		super.dispose();
	}

	@Override
	protected void askAhead(Scene scene) {
		if (grouping == Grouping.LOCATION) {
			scene.ahead(scene.state()::sites);
		}
	}

	@Override
	protected void show(Scene scene, List<Grid> grids) {
		ThreadFilter wanted;
		try {
			wanted = ThreadFilter.parse(filter.getText());
		} catch (InputException e) {
			page().explain(e.getMessage());
			return;
		}
		List<GpuThreadId> pinned = scene.session().pinned();
		scene.when(kept(scene.state(), grids, wanted, finder.matches(scene.state())), kept -> {
			Rows rows = new Rows(scene.state(), scene.thread(), pinned, kept);
			scene.when(switch (grouping) {
			case LOCATION -> new ByLocation(rows).roots(grids);
			case GRID -> new ByGrid(rows).roots(grids);
			case HARDWARE -> new ByHardware(rows, grids).roots(scene.session().stop().flatMap(Stop::gpu));
			}, roots -> show(scene, roots, status(rows, grids), kept.isPresent()));
		});
	}

	@Override
	protected void forget() {
		sought = Optional.empty();
		finder.clear();
		tree.clear();
	}

	private void show(Scene scene, List<Node> roots, String status, boolean filtered) {
		if (roots.isEmpty()) {
			page().explain((filtered ? Messages.NO_MATCH : Messages.NONE_RESIDENT).text());
		} else {
			page().show(status);
			tree.show(scene, roots, grouping != Grouping.LOCATION && !sought.equals(scene.thread()),
					() -> sought = scene.thread());
		}
	}

	private static CompletableFuture<Optional<Map<Grid, Ranges>>> kept(GpuState state, List<Grid> grids,
			ThreadFilter wanted, Optional<Map<Grid, Ranges>> found) {
		if (wanted.equals(ThreadFilter.NONE)) {
			return CompletableFuture.completedFuture(found);
		}
		return Futures.all(grids.stream().map(grid -> state.select(grid, wanted).thenApply(threads -> Map.entry(grid,
				found.map(sets -> threads.intersect(sets.getOrDefault(grid, Ranges.NONE))).orElse(threads)))).toList())
				.thenApply(sets -> Optional
						.of(sets.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
	}

	private static String status(Rows rows, List<Grid> grids) {
		if (rows.kept().isPresent()) {
			return Messages.SHOWN
					.text(GridText.threadCount(rows.kept().get().values().stream().mapToLong(Ranges::size).sum()));
		}
		List<OptionalLong> counts = grids.stream().map(rows.state()::residentIfKnown).toList();
		String kernels = grids.stream().map(grid -> UserCode.tidy(grid.kernel().name())).distinct()
				.collect(Collectors.joining(", "));
		long resident = counts.stream().flatMapToLong(OptionalLong::stream).sum();
		String total = GridText.number(grids.stream().mapToLong(grid -> grid.kernel().threadCount()).sum());
		return counts.stream().anyMatch(OptionalLong::isEmpty) ? Messages.LAUNCHED.text(kernels, total)
				: Messages.TOTAL.text(kernels, GridText.number(resident), total);
	}

	private Optional<Target> target() {
		return tree.selection().stream().findFirst().flatMap(Node::target);
	}
}
