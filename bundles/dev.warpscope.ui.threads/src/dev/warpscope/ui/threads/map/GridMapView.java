package dev.warpscope.ui.threads.map;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IMemento;

import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.UserCode;
import dev.warpscope.core.threads.Expressions;
import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Reading;
import dev.warpscope.core.threads.ThreadStates;
import dev.warpscope.debug.threads.ValueReader;
import dev.warpscope.ui.threads.Actions;
import dev.warpscope.ui.threads.GpuView;
import dev.warpscope.ui.threads.Icon;
import dev.warpscope.ui.threads.Latest;
import dev.warpscope.ui.threads.Page;
import dev.warpscope.ui.threads.Scene;

/** The Grid Map view: a kernel's blocks, and one block's threads, as pictures. */
public final class GridMapView extends GpuView {
	/** The view's id. */
	public static final String ID = "dev.warpscope.ui.threads.gridMap";

	private static final String COLOURS = "colours";
	private static final String EXPRESSION = "expression";
	/** Beyond this many resident threads, a block's heat is that of its first thread. */
	private static final int READ_ALL_UP_TO = 4096;
	/** The heat map is drawn again after each batch of this many blocks. */
	private static final int BLOCKS_IN_BATCH = 64;
	private static final int BAR_WIDTH = 230;

	private Colours colours;
	private String expression;
	private Combo kernels;
	private Text input;
	private MapPane blocks;
	private MapPane threads;
	private Legend legend;
	private List<Grid> listed = List.of();
	private Optional<FunctionScope> function = Optional.empty();
	private final Latest<Map<Long, Reading>> values = new Latest<>();

	private enum Colours {
		LINE(Messages.BY_LINE), STATE(Messages.BY_STATE), VALUE(Messages.BY_VALUE);

		private final Messages label;

		Colours(Messages label) {
			this.label = label;
		}
	}

	/** What is being drawn: a kernel and the block whose threads are shown. */
	private record Subject(Scene scene, Grid grid, long block) {
	}

	@Override
	protected void create(Page page, IToolBarManager toolbar) {
		colours = saved(COLOURS, Colours.LINE);
		expression = saved(EXPRESSION).orElse("");
		createBar(page.sideBar(BAR_WIDTH));
		SashForm halves = new SashForm(page.content(), SWT.HORIZONTAL);
		blocks = pane(halves, OptionalInt.empty());
		threads = pane(halves, OptionalInt.of(Grid.WARP_SIZE));
		toolbar.add(Actions.of(Messages.ZOOM_IN.text(), Icon.ZOOM_IN, () -> zoom(1)));
		toolbar.add(Actions.of(Messages.ZOOM_OUT.text(), Icon.ZOOM_OUT, () -> zoom(-1)));
	}

	@Override
	public void saveState(IMemento memento) {
		memento.putString(COLOURS, colours.name());
		memento.putString(EXPRESSION, expression);
	}

	@Override
	protected void show(Scene scene, List<Grid> grids) {
		Grid grid = scene.grid(grids);
		listed = grids;
		kernels.setItems(grids.stream().map(each -> Messages.KERNEL.text(UserCode.tidy(each.kernel().name()),
				each.kernel().id(), each.kernel().device())).toArray(String[]::new));
		kernels.select(grids.indexOf(grid));
		page().reveal(kernels, grids.size() > 1);
		function = Optional.empty();
		Optional<String> problem = Expressions.problem(expression).filter(text -> colours == Colours.VALUE);
		if (problem.isPresent()) {
			page().explain(expression.isBlank() ? Messages.ENTER_EXPRESSION.text() : problem.get());
			return;
		}
		scene.when(scene.state().faultStates(grid), first -> {
			if (first.resident().isEmpty()) {
				page().explain(Messages.NONE_RESIDENT.text());
			} else {
				colour(new Subject(scene, grid, scene.thread().filter(own -> grid.holds(first.resident(), own))
						.map(grid::blockOf).orElseGet(() -> grid.blocksOf(first.resident()).first())), first);
			}
		});
	}

	@Override
	protected void emptied() {
		legend.show(List.of());
	}

	@Override
	protected void forget() {
		values.clear();
		listed = List.of();
		blocks.cells().clear();
		threads.cells().clear();
	}

	private void createBar(Composite bar) {
		Combo modes = Actions.choice(bar, Messages.COLOURS.text(), colours, choice -> choice.label.text(), choice -> {
			colours = choice;
			page().reveal(input, choice == Colours.VALUE);
			refresh();
		});
		kernels = new Combo(bar, SWT.READ_ONLY);
		Actions.name(kernels, Messages.KERNELS.text());
		kernels.addListener(SWT.Selection, event -> scene().filter(scene -> !listed.isEmpty()).ifPresent(scene -> {
			Grid grid = listed.get(kernels.getSelectionIndex());
			scene.when(scene.state().resident(grid), resident -> resident.positions().findFirst().ifPresentOrElse(
					first -> scene.focus(grid.threadAt(first), Optional.empty()),
					() -> page().explain(Messages.NONE_RESIDENT.text())));
		}));
		input = new Text(bar, SWT.BORDER);
		input.setText(expression);
		input.setMessage(Messages.EXPRESSION_HINT.text());
		Actions.name(input, Messages.EXPRESSION_HINT.text());
		List.of(modes, kernels, input).forEach(GridDataFactory.fillDefaults().grab(true, false)::applyTo);
		input.addListener(SWT.DefaultSelection, event -> {
			expression = input.getText().strip();
			refresh();
		});
		legend = new Legend(bar);
		page().reveal(kernels, false);
		page().reveal(input, colours == Colours.VALUE);
	}

	private MapPane pane(Composite parent, OptionalInt rowLength) {
		MapPane pane = new MapPane(parent, rowLength,
				target -> scene().ifPresent(scene -> target.focus(scene, function)), page()::status);
		Actions.menu(pane.cells().control(), menu -> {
			scene().ifPresent(scene -> pane.target().ifPresent(target -> target.fill(menu, scene, function)));
			menu.add(Actions.of(Messages.ZOOM_IN.text(), Icon.ZOOM_IN, () -> pane.cells().zoom(1)));
			menu.add(Actions.of(Messages.ZOOM_OUT.text(), Icon.ZOOM_OUT, () -> pane.cells().zoom(-1)));
			menu.add(Actions.of(Messages.ZOOM_TO_FIT.text(), () -> pane.cells().zoom(0)));
		});
		return pane;
	}

	private void zoom(int direction) {
		blocks.cells().zoom(direction);
		threads.cells().zoom(direction);
	}

	/** Which lanes are divergent takes a list of every warp, so lines are first drawn without their hatching. */
	private void colour(Subject subject, ThreadStates first) {
		Scene scene = subject.scene();
		Grid grid = subject.grid();
		if (colours == Colours.LINE) {
			scene.when(scene.state().sites(grid).thenApplyAsync(Layers::byLine), lines -> {
				CompletableFuture<ThreadStates> all = scene.state().states(grid);
				if (!all.isDone()) {
					draw(subject, lines, first, "");
				}
				scene.when(all, states -> draw(subject, lines, states, ""));
			});
		} else if (colours == Colours.STATE) {
			scene.when(scene.state().states(grid), states -> draw(subject, Layers.byState(states), states, ""));
		} else {
			scene.when(scene.scope(), scope -> scene.when(scene.state().states(grid), states -> {
				function = Optional.of(scope);
				ValueReader reader = new ValueReader(scene.state(), scope, List.of(expression));
				Map<Long, Reading> known = values.get(List.of(reader, grid, writes()),
						superseded -> CompletableFuture.completedFuture(new ConcurrentHashMap<>())).join();
				scene.when(CompletableFuture.supplyAsync(() -> wanted(subject, states.resident(), known.keySet())),
						wanted -> read(subject, states, reader, known, wanted));
			}));
		}
	}

	/** The threads still to be read. */
	private static Ranges wanted(Subject subject, Ranges resident, Set<Long> known) {
		Grid grid = subject.grid();
		Ranges wanted = resident.size() <= READ_ALL_UP_TO ? resident
				: Ranges.of(grid.blocksOf(resident).positions().map(block -> grid.inBlock(resident, block).first())
						.toArray()).union(grid.inBlock(resident, subject.block()));
		return wanted.minus(Ranges.of(known.stream().mapToLong(Long::longValue).sorted().toArray()));
	}

	/** Reads the shown block first, then the others in batches. */
	private void read(Subject subject, ThreadStates states, ValueReader reader, Map<Long, Reading> known,
			Ranges wanted) {
		Grid grid = subject.grid();
		Ranges own = grid.inBlock(wanted, subject.block());
		Ranges batch = own.isEmpty() ? wanted.intersect(grid.threadsOf(grid.blocksOf(wanted).page(0, BLOCKS_IN_BATCH)))
				: own;
		Ranges rest = wanted.minus(batch);
		subject.scene().when(reader.read(grid, batch, subject.scene()::isOver,
				rows -> rows.forEach(row -> known.put(row.position(), row.readings().get(0))))
				.thenApplyAsync(done -> new Heat(reader.expressions().get(0), known)), heat -> {
					Messages note = states.resident().size() <= READ_ALL_UP_TO ? Messages.HEAT : Messages.HEAT_SAMPLED;
					String status = (rest.isEmpty() ? note : Messages.READING).text(expression, reader.scope().label(),
							GridText.number(rest.size()));
					draw(subject, heat, states, heat.problem().orElse(status));
					if (!rest.isEmpty()) {
						read(subject, states, reader, known, rest);
					}
				});
	}

	private void draw(Subject subject, Colouring colouring, ThreadStates states, String note) {
		Grid grid = subject.grid();
		Kernel kernel = grid.kernel();
		OptionalLong selected = subject.scene().thread().filter(own -> grid.holds(states.resident(), own)).stream()
				.mapToLong(own -> kernel.blockDim().positionOf(own.thread())).findFirst();
		Picture whole = new Picture(grid, OptionalLong.empty(), colouring, states);
		Picture part = new Picture(grid, OptionalLong.of(subject.block()), colouring, states);
		page().show(note.isEmpty() && selected.isPresent() ? part.describe(selected.getAsLong()) : note);
		blocks.show(Messages.BLOCKS_TITLE.text(UserCode.tidy(kernel.name()), GridText.size(kernel.gridDim())), whole,
				OptionalLong.of(subject.block()));
		threads.show(Messages.THREADS_TITLE.text(GridText.index(kernel.gridDim(), subject.block()),
				GridText.size(kernel.blockDim())), part, selected);
		legend.show(whole.legend());
	}
}
