package dev.warpscope.ui.threads.map;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;

import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.ACC;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Spinner;

import dev.warpscope.ui.threads.Target;

/** One half of the Grid Map: a title, the choice of slice, and the cells, worked by mouse or keyboard. */
final class MapPane {
	private final Label title;
	private final Label sliceLabel;
	private final Spinner slice;
	private final CellCanvas cells;
	private final Consumer<Target> choose;
	private final Consumer<String> announce;

	/** {@code choose} hears of a click or Enter on resident threads, {@code announce} of what the cursor is on. */
	MapPane(Composite parent, OptionalInt rowLength, Consumer<Target> choose, Consumer<String> announce) {
		this.choose = choose;
		this.announce = announce;
		Composite pane = new Composite(parent, SWT.NONE);
		GridLayoutFactory.fillDefaults().numColumns(3).spacing(4, 0).applyTo(pane);
		title = new Label(pane, SWT.NONE);
		GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).indent(4, 0).applyTo(title);
		sliceLabel = new Label(pane, SWT.NONE);
		sliceLabel.setText(Messages.SLICE.text());
		sliceLabel.setLayoutData(new GridData());
		slice = new Spinner(pane, SWT.BORDER);
		slice.setLayoutData(new GridData());
		slice.addListener(SWT.Selection, event -> move(0, 0, slice.getSelection() - slice()));
		cells = new CellCanvas(pane, rowLength);
		Canvas canvas = cells.control();
		GridDataFactory.fillDefaults().span(3, 1).grab(true, true).applyTo(canvas);
		canvas.addListener(SWT.MouseDown, this::clicked);
		canvas.addListener(SWT.MouseMove, event -> canvas.setToolTipText(cells.cellAt(event.x, event.y).stream()
				.mapToObj(cell -> LegacyActionTools.escapeMnemonics(describe(cell))).findFirst().orElse(null)));
		canvas.addListener(SWT.MouseVerticalWheel, event -> {
			event.doit = (event.stateMask & SWT.MOD1) == 0;
			if (!event.doit && event.count != 0) {
				cells.zoom(event.count);
			}
		});
		canvas.addListener(SWT.KeyDown, this::pressed);
		canvas.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT
				|| event.detail == SWT.TRAVERSE_TAB_PREVIOUS || (event.stateMask & SWT.MOD1) != 0);
		canvas.getAccessible().addAccessibleListener(AccessibleListener
				.getNameAdapter(event -> event.result = title.getText() + ". " + describe(cells.cursor())));
	}

	CellCanvas cells() {
		return cells;
	}

	void show(String heading, Picture picture, OptionalLong selected) {
		title.setText(LegacyActionTools.escapeMnemonics(heading));
		boolean sliced = picture.size().z() > 1;
		for (Control control : List.of(sliceLabel, slice)) {
			control.setVisible(sliced);
			((GridData) control.getLayoutData()).exclude = !sliced;
		}
		slice.setMaximum(Math.max(1, picture.size().z() - 1));
		title.getParent().layout();
		cells.show(picture, selected);
		slice.setSelection(slice());
	}

	/** The resident threads under the cursor. */
	Optional<Target> target() {
		return cells.picture().map(picture -> new Target(picture.grid(), picture.threads(cells.cursor())))
				.filter(target -> !target.threads().isEmpty());
	}

	private int slice() {
		return cells.picture().map(picture -> cells.tiling().slice(cells.cursor())).orElse(0);
	}

	private String describe(long cell) {
		return cells.picture().map(picture -> picture.describe(cell)).orElse("");
	}

	private void clicked(Event event) {
		cells.control().setFocus();
		cells.cellAt(event.x, event.y).ifPresent(cell -> {
			moveTo(cell);
			target().filter(target -> event.button == 1).ifPresent(choose);
		});
	}

	private void pressed(Event event) {
		switch (event.character == 0 ? event.keyCode : event.character) {
		case SWT.ARROW_LEFT -> move(-1, 0, 0);
		case SWT.ARROW_RIGHT -> move(1, 0, 0);
		case SWT.ARROW_UP -> move(0, -1, 0);
		case SWT.ARROW_DOWN -> move(0, 1, 0);
		case SWT.PAGE_UP -> move(0, 0, -1);
		case SWT.PAGE_DOWN -> move(0, 0, 1);
		case SWT.HOME -> cells.picture().ifPresent(picture -> moveTo(0));
		case SWT.END -> cells.picture().ifPresent(picture -> moveTo(picture.size().volume() - 1));
		case SWT.CR, SWT.SPACE -> target().ifPresent(choose);
		case '+', '=' -> cells.zoom(1);
		case '-' -> cells.zoom(-1);
		case '0' -> cells.zoom(0);
		default -> {
			return;
		}
		}
		event.doit = false;
	}

	private void move(int right, int down, int deeper) {
		int next = slice() + deeper;
		if (cells.picture().filter(picture -> next >= 0 && next < picture.size().z()).isPresent()) {
			Tiling tiling = cells.tiling();
			tiling.cell(next, tiling.column(cells.cursor()) + right, tiling.row(cells.cursor()) + down)
					.ifPresent(this::moveTo);
		}
	}

	private void moveTo(long cell) {
		cells.moveTo(cell);
		slice.setSelection(slice());
		announce.accept(describe(cell));
		cells.control().getAccessible().sendEvent(ACC.EVENT_NAME_CHANGED, null);
	}
}
