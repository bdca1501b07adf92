package dev.warpscope.ui.history.views;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.eclipse.jface.resource.JFaceColors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.common.VirtualTables;
import dev.warpscope.ui.threads.Actions;

/**
 * A table that makes only the rows in sight, so that a full record costs no more than a short one.
 *
 * @param <R> the type of the rows
 */
final class RowTable<R extends Row> {
	private static final int BATCH = 3000;

	private final Table table;
	private List<R> rows = List.of();
	/** The sequence number of the row that was selected when the rows were replaced. */
	private Optional<Long> kept = Optional.empty();
	private int toSelect;
	private boolean resizing;

	RowTable(Composite parent, List<Column> columns) {
		table = new Table(parent, SWT.VIRTUAL | SWT.MULTI | SWT.FULL_SELECTION);
		table.setHeaderVisible(true);
		columns.forEach(column -> column.addTo(table));
		table.addListener(SWT.SetData, event -> fill((TableItem) event.item, event.index));
	}

	Table control() {
		return table;
	}

	int size() {
		return rows.size();
	}

	/**
	 * Replaces the rows. The selected row stays selected if it is still there, and else the last or the first is.
	 *
	 * @param followsEnd whether the last row is of most interest
	 * @param newer whether they are of a newer reading. A selection at the end then moves on to the new end
	 * @param wanted the sequence number of a row to select in the place of all those
	 */
	void show(List<R> next, boolean followsEnd, boolean newer, Optional<Long> wanted) {
		if (!resizing) {
			boolean atEnd = followsEnd && newer && table.getSelectionIndex() == rows.size() - 1;
			kept = selected().filter(any -> !atEnd).map(row -> row.origin().sequence());
		}
		if (wanted.isPresent()) {
			kept = wanted;
		}
		rows = next;
		toSelect = IntStream.range(0, kept.isPresent() ? rows.size() : 0)
				.filter(index -> rows.get(index).origin().sequence() == kept.get()).findFirst()
				.orElse(followsEnd ? rows.size() - 1 : 0);
		if (rows.size() < table.getItemCount()) {
			// GTK would move its cursor to each row in turn, as the one before is removed.
			table.setSelection(0);
		}
		table.deselectAll();
		table.clearAll();
		if (!resizing) {
			resize();
		}
	}

	/** Whether rows are still being added or removed. */
	boolean isResizing() {
		return resizing;
	}

	Optional<R> selected() {
		int index = table.getSelectionIndex();
		return index < 0 || index >= rows.size() ? Optional.empty() : Optional.of(rows.get(index));
	}

	/** Puts the selected rows on the clipboard, under the columns' titles. */
	void copy() {
		Actions.copy(Stream.concat(Stream.of(Stream.of(table.getColumns()).map(TableColumn::getText).toList()),
				IntStream.of(table.getSelectionIndices()).sorted().filter(index -> index < rows.size())
						.mapToObj(index -> rows.get(index).cells()))
				.toList());
	}

	/** GTK does some work even for a row that is never shown, so the UI thread is let go between batches. */
	private void resize() {
		int count = table.getItemCount();
		VirtualTables.setItemCount(table, Math.max(count - BATCH, Math.min(count + BATCH, rows.size())));
		resizing = table.getItemCount() != rows.size();
		if (resizing) {
			Ui.whileAlive(table).execute(this::resize);
		} else {
			table.setSelection(toSelect);
			table.notifyListeners(SWT.Selection, null);
		}
	}

	private void fill(TableItem item, int index) {
		if (index < 0 || index >= rows.size()) {
			return;
		}
		R row = rows.get(index);
		item.setText(row.cells().toArray(String[]::new));
		if (row.isFailure()) {
			item.setForeground(JFaceColors.getErrorText(table.getDisplay()));
		} else {
			item.setForeground(row.isGone() ? table.getDisplay().getSystemColor(SWT.COLOR_DARK_GRAY) : null);
		}
	}
}
