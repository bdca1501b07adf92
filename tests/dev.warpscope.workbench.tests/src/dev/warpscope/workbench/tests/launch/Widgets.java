package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;

import dev.warpscope.tests.support.Workbench;

/** Works the visible controls of a window as a user would, finding them by their labels. */
class Widgets {
	private final Shell shell;

	Widgets(Shell shell) {
		this.shell = shell;
	}

	static Widgets of(String title) {
		return new Widgets(Workbench.shell(title));
	}

	Shell shell() {
		return shell;
	}

	/** Call this on the UI thread. */
	<T extends Control> List<T> visible(Class<T> type) {
		return Workbench.controls(shell, type).stream().filter(Control::isVisible).toList();
	}

	/** The texts of all labels. */
	List<String> labels() {
		return Workbench.call(() -> visible(Label.class).stream().map(label -> plain(label.getText())).toList());
	}

	/** All text in labels and fields, such as a dialog's message. */
	String allText() {
		return String.join("\n", labels()) + Workbench
				.call(() -> visible(Text.class).stream().map(Text::getText).collect(Collectors.joining("\n")));
	}

	String text(String label) {
		return Workbench.call(() -> after(label) instanceof Combo combo ? combo.getText()
				: ((Text) after(label)).getText());
	}

	void type(String label, String text) {
		Workbench.run(() -> {
			if (after(label) instanceof Combo combo) {
				combo.setText(text);
				combo.notifyListeners(SWT.Selection, new Event());
			} else {
				((Text) after(label)).setText(text);
				after(label).notifyListeners(SWT.KeyUp, new Event());
			}
		});
	}

	void click(String label) {
		Workbench.run(() -> {
			Button button = button(label);
			assertTrue(button.isEnabled(), label + " is disabled");
			if ((button.getStyle() & SWT.PUSH) == 0) {
				button.setSelection((button.getStyle() & SWT.RADIO) != 0 || !button.getSelection());
			}
			button.notifyListeners(SWT.Selection, new Event());
		});
	}

	boolean isEnabled(String label) {
		return Workbench.call(() -> button(label).isEnabled());
	}

	boolean isChecked(String label) {
		return Workbench.call(() -> button(label).getSelection());
	}

	/** The cells of the first table. */
	List<List<String>> rows() {
		return Workbench.call(() -> {
			Table table = visible(Table.class).get(0);
			return Stream.of(table.getItems()).map(item -> IntStream.range(0, Math.max(1, table.getColumnCount()))
					.mapToObj(item::getText).toList()).toList();
		});
	}

	void selectRow(int index) {
		Workbench.run(() -> {
			Table table = visible(Table.class).get(0);
			table.setSelection(index);
			Event event = new Event();
			event.item = table.getItem(index);
			table.notifyListeners(SWT.Selection, event);
		});
	}

	private Button button(String label) {
		return visible(Button.class).stream().filter(button -> plain(button.getText()).startsWith(label)).findFirst()
				.orElseThrow(() -> new AssertionError("no button " + label));
	}

	private Control after(String label) {
		Label found = visible(Label.class).stream().filter(each -> plain(each.getText()).startsWith(label)).findFirst()
				.orElseThrow(() -> new AssertionError("no field " + label));
		List<Control> siblings = List.of(found.getParent().getChildren());
		return siblings.get(siblings.indexOf(found) + 1);
	}

	private static String plain(String label) {
		return label.replace("&", "");
	}
}
