package dev.warpscope.ui.threads;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

import dev.warpscope.core.threads.Csv;
import dev.warpscope.ui.common.Ui;

/** Makes menu and toolbar entries out of lambdas. */
public final class Actions {
	private Actions() {
	}

	public static Action of(String text, Runnable task) {
		return styled(text, IAction.AS_PUSH_BUTTON, task);
	}

	public static Action of(String text, Icon icon, Runnable task) {
		Action action = of(text, task);
		action.setImageDescriptor(icon.descriptor());
		return action;
	}

	/** An entry with a tick. */
	public static Action check(String text, boolean checked, Runnable task) {
		Action action = styled(text, IAction.AS_CHECK_BOX, task);
		action.setChecked(checked);
		return action;
	}

	/** An entry for the user's own text, in which JFace is to see neither a mnemonic nor an accelerator. */
	public static Action literal(String text, Runnable task) {
		return of(LegacyActionTools.escapeMnemonics(text.replace('\t', ' ')) + (text.contains("@") ? "@" : ""), task);
	}

	/** Gives a control a context menu that is filled anew whenever it opens. */
	public static void menu(Control control, Consumer<IMenuManager> filler) {
		MenuManager menu = new MenuManager();
		menu.setRemoveAllWhenShown(true);
		menu.addMenuListener(filler::accept);
		control.setMenu(menu.createContextMenu(control));
		control.addListener(SWT.Dispose, event -> menu.dispose());
	}

	/** Gives a control without a label of its own a tooltip, and a name for screen readers. */
	public static void name(Control control, String name) {
		control.setToolTipText(name);
		control.getAccessible().addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = name));
	}

	/** A drop-down list with one entry for each constant; the listener hears of the user's choices. */
	public static <E extends Enum<E>> Combo choice(Composite parent, String name, E initial, Function<E, String> label,
			Consumer<E> listener) {
		E[] values = initial.getDeclaringClass().getEnumConstants();
		Combo combo = new Combo(parent, SWT.READ_ONLY);
		combo.setItems(Arrays.stream(values).map(label).toArray(String[]::new));
		combo.select(initial.ordinal());
		combo.addListener(SWT.Selection, event -> listener.accept(values[combo.getSelectionIndex()]));
		name(combo, name);
		return combo;
	}

	/** Puts a table on the clipboard. */
	public static void copy(List<List<String>> rows) {
		String text = Csv.clipboard(rows);
		if (!text.isEmpty()) {
			Ui.copy(text);
		}
	}

	private static Action styled(String text, int style, Runnable task) {
		return new Action(text, style) {
			@Override
			public void run() {
				task.run();
			}
		};
	}
}
