package dev.warpscope.ui.diagnostics.work;

import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** A message above a piece of code, with a button to copy it. */
final class SnippetDialog extends MessageDialog {
	private final String snippet;

	SnippetDialog(Shell parent, String title, String message, String snippet) {
		super(parent, title, null, message, INFORMATION, 0, Messages.COPY.text(), IDialogConstants.CLOSE_LABEL);
		this.snippet = snippet;
		setShellStyle(getShellStyle() | SWT.RESIZE);
	}

	@Override
	protected Control createCustomArea(Composite parent) {
		Text text = new Text(parent, SWT.MULTI | SWT.READ_ONLY | SWT.BORDER | SWT.WRAP);
		text.setFont(JFaceResources.getTextFont());
		text.setText(snippet);
		GridDataFactory.fillDefaults().grab(true, true)
				.hint(convertHorizontalDLUsToPixels(IDialogConstants.MINIMUM_MESSAGE_AREA_WIDTH), SWT.DEFAULT)
				.applyTo(text);
		return text;
	}
}
