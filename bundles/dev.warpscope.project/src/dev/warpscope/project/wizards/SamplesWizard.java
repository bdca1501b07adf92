package dev.warpscope.project.wizards;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.CheckboxTableViewer;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.TableColumn;

import dev.warpscope.project.samples.Sample;

/** File > New > Example > CUDA Samples. */
public final class SamplesWizard extends CreationWizard {
	private final Page page = new Page();

	public SamplesWizard() {
		addPage(page);
	}

	@Override
	public boolean performFinish() {
		List<Sample> chosen = page.chosen();
		boolean created = create(monitor -> {
			SubMonitor progress = SubMonitor.convert(monitor, chosen.size());
			for (Sample sample : chosen) {
				sample.install(progress.split(1));
			}
		});
		if (created) {
			show(chosen.get(0).source());
			show(chosen.get(0).guide());
		}
		return created;
	}

	private static final class Page extends WizardPage {
		private CheckboxTableViewer table;

		Page() {
			super("samples");
			setTitle(Messages.SAMPLES_TITLE.text());
			setDescription(Messages.SAMPLES_DESCRIPTION.text());
		}

		List<Sample> chosen() {
			return Stream.of(Sample.values()).filter(table::getChecked).toList();
		}

		@Override
		public void createControl(Composite parent) {
			Composite area = new Composite(parent, SWT.NONE);
			GridLayoutFactory.swtDefaults().numColumns(2).applyTo(area);
			table = CheckboxTableViewer.newCheckList(area, SWT.BORDER | SWT.FULL_SELECTION);
			table.getTable().setHeaderVisible(true);
			GridDataFactory.fillDefaults().grab(true, true).span(2, 1).applyTo(table.getTable());
			addColumn(Messages.SAMPLE, Sample::id);
			addColumn(Messages.SHOWS, Sample::summary);
			addColumn(Messages.WITHOUT_GPU, sample -> sample.hasDump() ? Messages.HAS_DUMP.text() : "");
			table.setContentProvider(ArrayContentProvider.getInstance());
			table.setInput(Sample.values());
			Stream.of(table.getTable().getColumns()).forEach(TableColumn::pack);
			table.setAllChecked(true);
			table.addCheckStateListener(event -> validate());
			addButton(area, Messages.SELECT_ALL, true);
			addButton(area, Messages.DESELECT_ALL, false);
			setControl(area);
		}

		private void addColumn(Messages title, Function<Sample, String> text) {
			TableViewerColumn column = new TableViewerColumn(table, SWT.LEAD);
			column.getColumn().setText(title.text());
			column.setLabelProvider(ColumnLabelProvider.createTextProvider(row -> text.apply((Sample) row)));
		}

		private void addButton(Composite area, Messages label, boolean checked) {
			WidgetFactory.button(SWT.PUSH).text(label.text()).onSelect(event -> {
				table.setAllChecked(checked);
				validate();
			}).create(area);
		}

		private void validate() {
			setPageComplete(!chosen().isEmpty());
			setErrorMessage(isPageComplete() ? null : Messages.NONE_CHOSEN.text());
		}
	}
}
