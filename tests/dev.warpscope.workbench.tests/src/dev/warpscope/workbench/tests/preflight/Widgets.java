package dev.warpscope.workbench.tests.preflight;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Table;

import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** Reads and works the controls of the checks as a user would. */
final class Widgets {
	private Widgets() {
	}

	/** Labels, links and table rows; a ticked row starts with {@code [x]}. */
	static String text(Control root) {
		return Workbench.call(() -> root.isDisposed() ? "" : String.join("\n", Stream.of(
				Workbench.controls(root, Label.class).stream().map(Label::getText),
				Workbench.controls(root, Link.class).stream().map(Link::getText),
				Workbench.controls(root, Table.class).stream().flatMap(Widgets::rows))
				.flatMap(texts -> texts).toList()));
	}

	static void await(Control root, String part) {
		try {
			Wait.until(part, () -> text(root).contains(part));
		} catch (AssertionError e) {
			throw new AssertionError("no \"" + part + "\" in:\n" + text(root), e);
		}
	}

	static void press(Control root, String label) {
		Workbench.run(() -> {
			Button button = Workbench.controls(root, Button.class).stream()
					.filter(each -> each.getText().replace("&", "").equals(label)).findFirst().orElseThrow();
			button.setSelection(true);
			button.notifyListeners(SWT.Selection, new Event());
		});
	}

	/** Clicks the link whose target, or else whose text, is this. */
	static void follow(Control root, String target) {
		Workbench.run(() -> {
			Event event = new Event();
			event.text = target;
			Workbench.controls(root, Link.class).stream().filter(link -> link.getText().contains(target)).findFirst()
					.orElseThrow().notifyListeners(SWT.Selection, event);
		});
	}

	static void tick(Control root, int row) {
		Workbench.run(() -> {
			Table table = Workbench.controls(root, Table.class).get(0);
			table.getItem(row).setChecked(!table.getItem(row).getChecked());
			Event event = new Event();
			event.item = table.getItem(row);
			event.detail = SWT.CHECK;
			table.notifyListeners(SWT.Selection, event);
		});
	}

	private static Stream<String> rows(Table table) {
		return List.of(table.getItems()).stream().map(item -> (item.getChecked() ? "[x] " : "")
				+ String.join(" | ", IntStream.range(0, table.getColumnCount()).mapToObj(item::getText).toList()));
	}
}
