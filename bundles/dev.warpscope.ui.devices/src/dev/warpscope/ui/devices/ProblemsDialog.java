package dev.warpscope.ui.devices;

import java.util.List;

import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;

import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.finding.Severity;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.ui.diagnostics.FixRunner;

/** The one dialog before a launch with problems. */
final class ProblemsDialog extends Dialog {
	private static final int FIX_ID = IDialogConstants.CLIENT_ID;
	private static final int WIDTH_CHARS = 96;
	private static final int MOST_LINES = 22;

	private final Report report;
	private final List<Fix> plan;
	private boolean mute;

	/** What the user wants. */
	enum Choice {
		FIX, LAUNCH, CANCEL
	}

	/** The choice, and whether the user wants no more warnings of these kinds for this configuration. */
	record Answer(Choice choice, boolean mute) {
	}

	/** The plan is what "Fix and Launch" will do. */
	ProblemsDialog(Shell parent, Report report, List<Fix> plan) {
		super(parent);
		this.report = report;
		this.plan = plan;
	}

	Answer ask() {
		return new Answer(switch (open()) {
			case FIX_ID -> Choice.FIX;
			case IDialogConstants.OK_ID -> Choice.LAUNCH;
			default -> Choice.CANCEL;
		}, mute);
	}

	@Override
	protected boolean isResizable() {
		return true;
	}

	@Override
	protected void configureShell(Shell shell) {
		super.configureShell(shell);
		shell.setText(Messages.DIALOG_TITLE.text());
	}

	@Override
	protected Control createDialogArea(Composite parent) {
		Composite area = (Composite) super.createDialogArea(parent);
		int width = convertWidthInCharsToPixels(WIDTH_CHARS);
		boolean error = report.findings().stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
		paragraph(area, (error ? Messages.DIALOG_ERRORS : Messages.DIALOG_WARNINGS).text(report.source()), width)
				.setFont(JFaceResources.getBannerFont());
		FindingList list = new FindingList(area, Fix.CopyText.class::isInstance,
				fix -> FixRunner.run(getShell(), report, fix));
		list.show(report.findings());
		GridDataFactory.fillDefaults().grab(true, true)
				.hint(width, Math.min(list.heightAt(width), convertHeightInCharsToPixels(MOST_LINES)))
				.applyTo(list.control());
		GridDataFactory.fillDefaults().applyTo(new Label(area, SWT.SEPARATOR | SWT.HORIZONTAL));
		if (!plan.isEmpty()) {
			paragraph(area, Messages.DIALOG_PLAN
					.text(String.join("\n", plan.stream().map(fix -> Messages.ITEM.text(fix.label())).toList())),
					width);
		}
		Button never = new Button(area, SWT.CHECK);
		never.setText(Messages.MUTE.text());
		never.setToolTipText(Messages.MUTE_TIP.text());
		never.addListener(SWT.Selection, event -> mute = never.getSelection());
		return area;
	}

	@Override
	protected void createButtonsForButtonBar(Composite parent) {
		createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
		Button usual = createButton(parent, IDialogConstants.OK_ID, Messages.LAUNCH_ANYWAY.text(), plan.isEmpty());
		if (!plan.isEmpty()) {
			usual = createButton(parent, FIX_ID, Messages.FIX_AND_LAUNCH.text(), true);
		}
		usual.setFocus();
	}

	@Override
	protected void buttonPressed(int id) {
		setReturnCode(id);
		close();
	}

	private static Label paragraph(Composite parent, String text, int width) {
		Label label = new Label(parent, SWT.WRAP);
		label.setText(LegacyActionTools.escapeMnemonics(text));
		GridDataFactory.fillDefaults().grab(true, false).hint(width, SWT.DEFAULT).applyTo(label);
		return label;
	}
}
