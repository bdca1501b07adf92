package dev.warpscope.ui.launch.attach;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;

import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.TitleAreaDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnLayoutData;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

import dev.warpscope.core.InputException;
import dev.warpscope.core.process.Machine;
import dev.warpscope.ui.common.Ui;

/** Asks which process to attach to. The list is read in the background, and again on request. */
final class ProcessDialog extends TitleAreaDialog {
	private static final int REFRESH = IDialogConstants.CLIENT_ID;

	private final Machine machine;
	private final String firstFilter;
	private List<RunningProcess> processes = List.of();
	private Text filter;
	private TableViewer table;
	private Job listing;
	private RunningProcess chosen;

	/** The filter starts as {@code firstFilter} if that matches a process. */
	ProcessDialog(Shell parent, Machine machine, String firstFilter) {
		super(parent);
		this.machine = machine;
		this.firstFilter = firstFilter;
		setHelpAvailable(false);
	}

	Optional<RunningProcess> choose() {
		return open() == OK ? Optional.ofNullable(chosen) : Optional.empty();
	}

	@Override
	protected boolean isResizable() {
		return true;
	}

	@Override
	protected Control createDialogArea(Composite parent) {
		getShell().setText(Messages.TITLE.text());
		setTitle(machine.isLocal() ? Messages.HERE.text() : Messages.THERE.text(String.join(" ", machine.prefix())));
		Composite area = (Composite) super.createDialogArea(parent);
		Composite body = new Composite(area, SWT.NONE);
		GridLayoutFactory.swtDefaults().margins(10, 10).applyTo(body);
		GridDataFactory.fillDefaults().grab(true, true).applyTo(body);
		filter = new Text(body, SWT.SEARCH | SWT.ICON_CANCEL);
		filter.setMessage(Messages.FILTER.text());
		GridDataFactory.fillDefaults().applyTo(filter);
		filter.addListener(SWT.Modify, event -> show());
		filter.addListener(SWT.DefaultSelection, this::attachOnEnter);
		filter.addListener(SWT.KeyDown, event -> {
			if (event.keyCode == SWT.ARROW_DOWN) {
				table.getTable().setFocus();
			}
		});
		createTable(body);
		Dialog.applyDialogFont(area);
		return area;
	}

	private void attachOnEnter(Event event) {
		if (event.detail != SWT.ICON_CANCEL && chosen != null) {
			okPressed();
		}
	}

	private void createTable(Composite body) {
		Composite holder = new Composite(body, SWT.NONE);
		GridDataFactory.fillDefaults().grab(true, true)
				.hint(convertWidthInCharsToPixels(100), convertHeightInCharsToPixels(16)).applyTo(holder);
		holder.setLayout(new TableColumnLayout());
		table = new TableViewer(holder, SWT.SINGLE | SWT.FULL_SELECTION | SWT.BORDER);
		table.getTable().setHeaderVisible(true);
		table.setContentProvider(ArrayContentProvider.getInstance());
		column(Messages.ID, new ColumnPixelData(convertWidthInCharsToPixels(11)), each -> String.valueOf(each.id()));
		column(Messages.USER, new ColumnPixelData(convertWidthInCharsToPixels(12)), RunningProcess::user);
		column(Messages.GPU, new ColumnPixelData(convertWidthInCharsToPixels(22)), RunningProcess::gpuUse);
		column(Messages.COMMAND, new ColumnWeightData(1), RunningProcess::command);
		table.addSelectionChangedListener(event -> {
			chosen = (RunningProcess) event.getStructuredSelection().getFirstElement();
			getButton(OK).setEnabled(chosen != null);
		});
		table.addDoubleClickListener(event -> okPressed());
	}

	private void column(Messages title, ColumnLayoutData width, Function<RunningProcess, String> text) {
		TableViewerColumn column = new TableViewerColumn(table, SWT.LEFT);
		column.getColumn().setText(title.text());
		column.setLabelProvider(ColumnLabelProvider.createTextProvider(row -> text.apply((RunningProcess) row)));
		((TableColumnLayout) table.getTable().getParent().getLayout()).setColumnData(column.getColumn(), width);
	}

	@Override
	protected void createButtonsForButtonBar(Composite parent) {
		createButton(parent, REFRESH, Messages.REFRESH.text(), false);
		createButton(parent, OK, Messages.ATTACH.text(), true).setEnabled(false);
		createButton(parent, CANCEL, IDialogConstants.CANCEL_LABEL, false);
		refresh();
	}

	@Override
	protected void buttonPressed(int button) {
		if (button == REFRESH) {
			refresh();
		} else {
			super.buttonPressed(button);
		}
	}

	private void refresh() {
		getButton(REFRESH).setEnabled(false);
		setErrorMessage(null);
		setMessage(Messages.LISTING.text());
		Executor ui = Ui.whileAlive(getShell());
		listing = Job.createSystem(Messages.LISTING.text(), (ICoreRunnable) monitor -> {
			try {
				List<RunningProcess> found = ProcessList.of(machine, monitor::isCanceled);
				ui.execute(() -> listed(found));
			} catch (InputException e) {
				ui.execute(() -> {
					listed(List.of());
					setErrorMessage(e.getMessage());
				});
			}
		});
		listing.schedule();
	}

	private void listed(List<RunningProcess> found) {
		boolean first = processes.isEmpty() && filter.getText().isEmpty();
		processes = found;
		getButton(REFRESH).setEnabled(true);
		boolean anyOnGpu = found.stream().anyMatch(each -> !each.gpuUse().isEmpty());
		setMessage((anyOnGpu ? Messages.GPU_FIRST : Messages.NONE_ON_GPU).text());
		if (first && found.stream().anyMatch(each -> each.matches(firstFilter))) {
			filter.setText(firstFilter);
			filter.selectAll();
		}
		show();
	}

	/** Keeps the chosen process selected. Nothing else is, unless it is the only one: attaching stops a program. */
	private void show() {
		int before = chosen == null ? -1 : chosen.id();
		List<RunningProcess> shown = processes.stream().filter(each -> each.matches(filter.getText())).toList();
		table.setInput(shown);
		table.setSelection(new StructuredSelection(
				shown.stream().filter(each -> each.id() == before || shown.size() == 1).toList()), true);
	}

	@Override
	public boolean close() {
		if (listing != null) {
			listing.cancel();
		}
		return super.close();
	}
}
