package dev.warpscope.ui.history.views;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.part.ViewPart;

import dev.warpscope.analysis.history.History;
import dev.warpscope.analysis.history.RecordedLaunch;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.recorder.record.Origin;
import dev.warpscope.recorder.record.RecordedProcess;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.diagnostics.source.SourceFinder;
import dev.warpscope.ui.threads.Actions;
import dev.warpscope.ui.threads.Icon;

/**
 * What the two views share: a filter, a table with the details of its selection, and the record that they follow.
 *
 * @param <R> the type of the rows
 */
public abstract class RecordView<R extends Row> extends ViewPart {
	private static final int[] WEIGHTS = {64, 36};
	private static final int FILTER_CHARACTERS = 36;
	private static final int MARGIN = 4;

	private Composite root;
	private Text filter;
	private Label status;
	private RowTable<R> table;
	private DetailTable details;
	private RecordFollower follower;
	private RecordLoader<R> loader;
	private RecordLoader.Listing<R> listing = RecordLoader.Listing.none("");
	private Optional<RecordSource> listed = Optional.empty();
	private long readings;

	abstract List<Column> columns();

	/** The record with what the view shows beyond it, such as host lines. A job asks. */
	abstract ReadRecord complete(History history, RecordSource source, BooleanSupplier cancelled);

	/** How the rows are made, with the view's options as they are now. A job applies it. */
	abstract Function<ReadRecord, List<R>> rows();

	/** Whether the last row is the one of most interest. */
	abstract boolean followsEnd();

	abstract String summary(ReadRecord read);

	abstract void fillMenu(IMenuManager menu, R row);

	abstract void fillBars(IActionBars bars);

	@Override
	public void createPartControl(Composite parent) {
		root = new Composite(parent, SWT.NONE);
		GridLayoutFactory.fillDefaults().numColumns(2).spacing(2 * MARGIN, MARGIN).applyTo(root);
		filter = new Text(root, SWT.SEARCH | SWT.ICON_CANCEL);
		filter.setMessage(Messages.FILTER_HINT.text());
		Actions.name(filter, Messages.FILTER.text());
		GridDataFactory.swtDefaults().indent(MARGIN, MARGIN)
				.hint(new PixelConverter(filter).convertWidthInCharsToPixels(FILTER_CHARACTERS), SWT.DEFAULT)
				.applyTo(filter);
		filter.addListener(SWT.Modify, event -> list());
		status = new Label(root, SWT.WRAP);
		GridDataFactory.fillDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).indent(0, MARGIN).applyTo(status);
		createTables();
		loader = new RecordLoader<>(Ui.whileAlive(root), this::complete, this::show);
		follower = new RecordFollower(this, root, this::reread, this::describe);
		root.addListener(SWT.Dispose, event -> {
			follower.dispose();
			loader.cancel();
		});
		createActions();
	}

	@Override
	public void setFocus() {
		table.control().setFocus();
	}

	/** The view adapts to the composite that holds its controls. */
	@Override
	public <T> T getAdapter(Class<T> type) {
		return type == Composite.class && root != null ? type.cast(root) : super.getAdapter(type);
	}

	/** Whether the view waits for nothing. */
	public boolean isUpToDate() {
		return !follower.isDue() && !loader.isBusy() && !table.isResizing();
	}

	/** Shows a file, until another session is selected. */
	void open(Path file) {
		follower.open(file);
	}

	Optional<CudaSession> session() {
		return follower.source().flatMap(RecordSource::session);
	}

	/** Lists the rows again from the record that is in hand. */
	void list() {
		follower.source().ifPresentOrElse(
				source -> loader.load(new RecordLoader.Request<>(source, readings, rows(),
						RowFilter.of(filter.getText()))),
				() -> show(RecordLoader.Listing.none(Messages.NO_SESSION.text())));
	}

	/** An entry that opens the line of a call. It is disabled where the line is not known. */
	Action goTo(Messages label, Origin call) {
		Optional<SourceLocation> line = lineOf(call);
		return enabledIf(line.isPresent(), Actions.of(label.text(), () -> line.ifPresent(this::openLine)));
	}

	static Action enabledIf(boolean enabled, Action action) {
		action.setEnabled(enabled);
		return action;
	}

	private void createTables() {
		SashForm panes = new SashForm(root, SWT.HORIZONTAL);
		GridDataFactory.fillDefaults().span(2, 1).grab(true, true).hint(1, 1).applyTo(panes);
		table = new RowTable<>(panes, columns());
		details = new DetailTable(panes, this::openLine);
		panes.setWeights(WEIGHTS);
		table.control().addListener(SWT.Selection, event -> showDetails());
		table.control().addListener(SWT.DefaultSelection,
				event -> table.selected().flatMap(row -> lineOf(row.origin())).ifPresent(this::openLine));
		Actions.menu(table.control(), menu -> table.selected().ifPresent(row -> {
			menu.add(goTo(Messages.GO_TO_LINE, row.origin()));
			fillMenu(menu, row);
			menu.add(new Separator());
			menu.add(Actions.of(Messages.COPY.text(), table::copy));
		}));
	}

	private void createActions() {
		IActionBars bars = getViewSite().getActionBars();
		fillBars(bars);
		Action open = Actions.of(Messages.OPEN.text(), () -> RecordOpener.ask(getSite().getPage()));
		open.setImageDescriptor(
				PlatformUI.getWorkbench().getSharedImages().getImageDescriptor(ISharedImages.IMG_OBJ_FOLDER));
		bars.getToolBarManager().add(open);
		Action refresh = Actions.of(Messages.REFRESH.text(), Icon.REFRESH, follower::refresh);
		bars.getToolBarManager().add(refresh);
		bars.setGlobalActionHandler(ActionFactory.REFRESH.getId(), refresh);
		bars.setGlobalActionHandler(ActionFactory.COPY.getId(), Actions.of(Messages.COPY.text(), () -> {
			if (filter.isFocusControl()) {
				filter.copy();
			} else if (details.hasFocus()) {
				details.copy();
			} else {
				table.copy();
			}
		}));
	}

	private void reread() {
		readings++;
		if (!listed.equals(follower.source())) {
			// Another process's rows must not be taken for this one's meanwhile.
			listed = follower.source();
			show(RecordLoader.Listing.none(Messages.READING.text()));
		}
		list();
	}

	private void show(RecordLoader.Listing<R> next) {
		boolean newer = listing.read().orElse(null) != next.read().orElse(null);
		listing = next;
		table.show(next.rows(), followsEnd(), newer, next.read().filter(any -> newer)
				.flatMap(ReadRecord::stopped).map(RecordedLaunch::sequence));
		showDetails();
		describe();
	}

	private void showDetails() {
		details.show(table.selected().map(Row::details).orElse(List.of()));
	}

	private void describe() {
		List<String> sentences = new ArrayList<>(List.of(listing.absence()));
		listing.read().ifPresent(read -> {
			RecordedProcess process = read.recording().process();
			String name = Messages.PROCESS.text(new File(process.program()).getName(), process.id());
			sentences.add((process.rank().isEmpty() ? name : Messages.RANK.text(name, process.rank().getAsInt()))
					+ ".");
			sentences.add(summary(read));
			if (!filter.getText().isBlank()) {
				sentences.add(Messages.MATCHES.text(NumberText.count(table.size())));
			}
			session().filter(live -> !live.isEnded() && live.stop().isEmpty() && live.mode() != Mode.DUMP)
					.ifPresent(running -> sentences.add(Messages.RUNNING.text()));
		});
		status.setText(LegacyActionTools.escapeMnemonics(String.join(" ", sentences).strip()));
		status.requestLayout();
	}

	private Optional<SourceLocation> lineOf(Origin call) {
		return listing.read().flatMap(read -> read.call(call).caller()).flatMap(Frame::location);
	}

	private void openLine(SourceLocation line) {
		listed.ifPresent(source -> SourceFinder.open(getSite().getShell(), source.report(), line, true));
	}
}
