package dev.warpscope.ui.threads;

import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** The frame of each view: its controls, then its content or the reason why there is none, then a line of status. */
public final class Page {
	private static final int MARGIN = 4;

	private final Composite root;
	private final Composite bar;
	private final Composite body;
	private final StackLayout stack = new StackLayout();
	private final Composite content;
	private final Composite empty;
	private final Label reason;
	private final Label status;
	private final Runnable emptied;

	Page(Composite parent, Runnable emptied) {
		this.emptied = emptied;
		root = new Composite(parent, SWT.NONE);
		GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(root);
		bar = new Composite(root, SWT.NONE);
		GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
		body = new Composite(root, SWT.NONE);
		body.setLayout(stack);
		GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(body);
		content = new Composite(body, SWT.NONE);
		content.setLayout(new FillLayout());
		empty = new Composite(body, SWT.NONE);
		GridLayoutFactory.swtDefaults().applyTo(empty);
		reason = new Label(empty, SWT.WRAP);
		GridDataFactory.fillDefaults().grab(true, true).applyTo(reason);
		status = new Label(root, SWT.WRAP);
		GridDataFactory.fillDefaults().grab(true, false).indent(MARGIN, 2).hint(1, SWT.DEFAULT).applyTo(status);
	}

	/** The row for the view's controls. */
	public Composite bar(int columns) {
		GridLayoutFactory.fillDefaults().numColumns(columns).margins(MARGIN, 2).spacing(MARGIN, 2).applyTo(bar);
		return bar;
	}

	/** As {@link #bar}, but a column beside the content, for a view that is wide and low. */
	public Composite sideBar(int width) {
		GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(root);
		GridDataFactory.fillDefaults().grab(false, true).span(1, 2).hint(width, 1).applyTo(bar);
		return bar(1);
	}

	/** The parent for the view's one main control. */
	public Composite content() {
		return content;
	}

	/** Shows the content, with a line of status. */
	public void show(String text) {
		raise(content);
		status(text);
	}

	/** Shows, in place of the content, why there is none. */
	public void explain(String text) {
		reason.setText(LegacyActionTools.escapeMnemonics(text));
		raise(empty);
		emptied.run();
		status("");
	}

	public void status(String text) {
		String shown = LegacyActionTools.escapeMnemonics(text);
		if (!shown.equals(status.getText())) {
			status.setText(shown);
			root.layout();
		}
	}

	/** Shows or hides one control of the bar. */
	public void reveal(Control control, boolean shown) {
		if (control.getLayoutData() instanceof GridData place && place.exclude == shown) {
			place.exclude = !shown;
			control.setVisible(shown);
		}
		control.requestLayout();
	}

	Composite root() {
		return root;
	}

	/** Reports a failure where it hides nothing. */
	void complain(String text) {
		if (stack.topControl == empty) {
			explain(text);
		} else {
			status(text);
		}
	}

	/** Gives the keyboard to the content, or to the controls if there is none. */
	void setFocus() {
		if (!content.setFocus()) {
			root.setFocus();
		}
	}

	private void raise(Control top) {
		if (stack.topControl != top) {
			stack.topControl = top;
			body.layout();
		}
	}
}
