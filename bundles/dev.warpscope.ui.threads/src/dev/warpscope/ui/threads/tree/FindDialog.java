package dev.warpscope.ui.threads.tree;

import java.util.Optional;

import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.threads.Expressions;
import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.Ranges;

/** Asks for the condition of a search, and whether to search the kernel or one block. */
final class FindDialog extends InputDialog {
	private final Grid grid;
	private final Ranges resident;
	private final Optional<GpuThreadId> selected;
	private boolean blockOnly;

	FindDialog(Shell parent, String condition, FunctionScope scope, Grid grid, Ranges resident,
			Optional<GpuThreadId> selected) {
		super(parent, Messages.FIND_TITLE.text(), Messages.FIND_PROMPT.text(scope.label()), condition,
				text -> text.isBlank() ? "" : Expressions.problem(text).orElse(null));
		this.grid = grid;
		this.resident = resident;
		this.selected = selected;
	}

	String condition() {
		return getValue().strip();
	}

	/** The threads to search. */
	Ranges threads() {
		return selected.filter(thread -> blockOnly).map(thread -> grid.inBlock(resident, grid.blockOf(thread)))
				.orElse(resident);
	}

	@Override
	protected Control createDialogArea(Composite parent) {
		Composite area = (Composite) super.createDialogArea(parent);
		Button kernel = new Button(area, SWT.RADIO);
		kernel.setText(Messages.FIND_IN_KERNEL.text(GridText.threadCount(resident.size())));
		kernel.setSelection(true);
		selected.map(grid::blockOf).ifPresent(position -> {
			Button block = new Button(area, SWT.RADIO);
			block.setText(Messages.FIND_IN_BLOCK.text(GridText.blocks(grid, Ranges.of(position)),
					GridText.threadCount(grid.inBlock(resident, position).size())));
			block.addListener(SWT.Selection, event -> blockOnly = block.getSelection());
		});
		return area;
	}

	@Override
	protected void createButtonsForButtonBar(Composite parent) {
		super.createButtonsForButtonBar(parent);
		getOkButton().setText(Messages.FIND_BUTTON.text());
		validateInput();
	}
}
