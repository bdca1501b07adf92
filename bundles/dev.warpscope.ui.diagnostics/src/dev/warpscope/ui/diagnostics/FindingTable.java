package dev.warpscope.ui.diagnostics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnLayoutData;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.IElementComparer;
import org.eclipse.jface.viewers.IStructuredContentProvider;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.TableColumn;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.threads.Ranges;

/** The columns of the CUDA Diagnostics view. */
final class FindingTable {
	private static final int FINDING_WEIGHT = 100;
	private static final int FINDING_CHARS = 16;
	private static final int CERTAINTY_CHARS = 11;
	private static final int RANKS_CHARS = 10;
	private static final int PLACE_CHARS = 20;
	private static final int THREAD_CHARS = 17;
	private static final int ROOMY_CHARS = 90;

	private final TableViewer viewer;
	private final TableColumnLayout layout = new TableColumnLayout();
	private final Map<TableColumn, Integer> minorColumns = new HashMap<>();
	private final PixelConverter pixels;
	private final TableColumn ranksColumn;
	private boolean hasRanks;

	FindingTable(Composite parent) {
		Composite holder = new Composite(parent, SWT.NONE);
		holder.setLayout(layout);
		holder.addListener(SWT.Resize, event -> fit(holder));
		pixels = new PixelConverter(holder);
		viewer = new TableViewer(holder, SWT.MULTI | SWT.FULL_SELECTION);
		viewer.setUseHashlookup(true);
		viewer.setComparer(new IElementComparer() {
			@Override
			public boolean equals(Object a, Object b) {
				return identity(a).equals(identity(b));
			}

			@Override
			public int hashCode(Object element) {
				return identity(element).hashCode();
			}
		});
		viewer.setContentProvider((IStructuredContentProvider) input -> rows(input, holder));
		viewer.getTable().setHeaderVisible(true);
		viewer.getTable().getAccessible().addAccessibleListener(
				AccessibleListener.getNameAdapter(event -> event.result = Messages.COLUMN_FINDING.text()));
		column(Messages.COLUMN_FINDING, new ColumnWeightData(FINDING_WEIGHT, width(FINDING_CHARS)),
				ColumnLabelProvider.createTextImageProvider(row -> summary((Entry) row),
						row -> FindingText.icon(((Entry) row).finding())));
		column(Messages.COLUMN_RANKS, RANKS_CHARS, entry -> Ranges.listed(entry.finding().facts().ranks()));
		ranksColumn = viewer.getTable().getColumn(1);
		column(Messages.COLUMN_CERTAINTY, CERTAINTY_CHARS, entry -> FindingText.certainty(entry.finding()));
		column(Messages.COLUMN_PLACE, PLACE_CHARS,
				entry -> entry.finding().location().map(Object::toString).orElse(""));
		column(Messages.COLUMN_THREAD, THREAD_CHARS, FindingTable::thread);
	}

	TableViewer viewer() {
		return viewer;
	}

	List<Entry> selected() {
		return Stream.of(viewer.getStructuredSelection().toArray()).map(Entry.class::cast).toList();
	}

	/** The column of ranks shows only while a job's findings are listed. */
	private Object[] rows(Object input, Composite holder) {
		Object[] rows = ArrayContentProvider.getInstance().getElements(input);
		boolean ranked = Stream.of(rows).anyMatch(row -> !((Entry) row).finding().facts().ranks().isEmpty());
		if (ranked != hasRanks) {
			hasRanks = ranked;
			fit(holder);
			holder.requestLayout();
		}
		return rows;
	}

	private static String summary(Entry entry) {
		String summary = FindingText.summary(entry.finding());
		return entry.count() > 1 ? Messages.TIMES.text(entry.count(), summary) : summary;
	}

	private static String thread(Entry entry) {
		Finding finding = entry.finding();
		if (entry.threads().size() > 1) {
			return Messages.THREADS.text(entry.threads().size());
		}
		return finding.block().isPresent() && finding.thread().isPresent()
				? finding.block().get() + " " + finding.thread().get() : String.join("", entry.threads());
	}

	/** A row stays selected while its count grows. */
	private static Object identity(Object element) {
		return element instanceof Entry entry ? entry.key() : element;
	}

	/** In a narrow table the finding gets all the room: the details beside it repeat the other columns. */
	private void fit(Composite holder) {
		boolean roomy = holder.getSize().x >= width(ROOMY_CHARS);
		minorColumns.forEach((column, chars) -> {
			boolean shown = column == ranksColumn ? hasRanks : roomy;
			layout.setColumnData(column, new ColumnPixelData(shown ? width(chars) : 0, shown));
		});
		viewer.getTable().setHeaderVisible(roomy || hasRanks);
	}

	private int width(int chars) {
		return pixels.convertWidthInCharsToPixels(chars);
	}

	private void column(Messages title, int chars, Function<Entry, String> text) {
		column(title, new ColumnPixelData(width(chars)),
				ColumnLabelProvider.createTextProvider(row -> text.apply((Entry) row)));
		minorColumns.put(viewer.getTable().getColumn(viewer.getTable().getColumnCount() - 1), chars);
	}

	private void column(Messages title, ColumnLayoutData width, ColumnLabelProvider labels) {
		TableViewerColumn column = new TableViewerColumn(viewer, SWT.NONE);
		column.getColumn().setText(title.text());
		column.setLabelProvider(labels);
		layout.setColumnData(column.getColumn(), width);
	}
}
