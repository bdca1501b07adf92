package dev.warpscope.ui.launch.preferences;

import java.nio.file.Files;

import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.preference.BooleanFieldEditor;
import org.eclipse.jface.preference.FieldEditorPreferencePage;
import org.eclipse.jface.preference.IntegerFieldEditor;
import org.eclipse.jface.preference.StringButtonFieldEditor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.eclipse.ui.preferences.ScopedPreferenceStore;

import dev.warpscope.core.toolkit.ToolkitFinder;
import dev.warpscope.debug.settings.Preferences;

/** Preferences &gt; Run/Debug &gt; CUDA Debug: the toolkit, and every flag and limit of {@link Preferences}. */
public final class CudaPreferencePage extends FieldEditorPreferencePage implements IWorkbenchPreferencePage {
	private static final int ONE_DAY_SECONDS = 86_400;
	private static final int FIELD_WIDTH = 280;

	public CudaPreferencePage() {
		super(GRID);
	}

	@Override
	public void init(IWorkbench workbench) {
		setPreferenceStore(new ScopedPreferenceStore(InstanceScope.INSTANCE, Preferences.NODE));
	}

	@Override
	protected void createFieldEditors() {
		Composite parent = getFieldEditorParent();
		addField(new ToolkitField(parent));
		Label found = new Label(parent, SWT.WRAP);
		found.setText(ToolkitFinder.system().find("").debugger().map(Messages.FOUND::text)
				.orElse(Messages.NOT_FOUND.text()).replace("&", "&&"));
		GridDataFactory.fillDefaults().span(3, 1).hint(FIELD_WIDTH, SWT.DEFAULT).applyTo(found);
		GridDataFactory.fillDefaults().span(3, 1).applyTo(new Label(parent, SWT.SEPARATOR | SWT.HORIZONTAL));
		for (Preferences.Flag flag : Preferences.Flag.values()) {
			offerDefault(flag.key(), String.valueOf(flag.isOnByDefault()));
			addField(new BooleanFieldEditor(flag.key(), Messages.valueOf(flag.name()).text(), parent));
		}
		GridDataFactory.fillDefaults().span(3, 1).applyTo(new Label(parent, SWT.SEPARATOR | SWT.HORIZONTAL));
		Composite limits = new Composite(parent, SWT.NONE);
		GridDataFactory.fillDefaults().span(3, 1).applyTo(limits);
		for (Preferences.Limit limit : Preferences.Limit.values()) {
			offerDefault(limit.key(), String.valueOf(limit.defaultSeconds()));
			IntegerFieldEditor seconds = new IntegerFieldEditor(limit.key(), Messages.valueOf(limit.name()).text(),
					limits);
			seconds.setValidRange(1, ONE_DAY_SECONDS);
			addField(seconds);
		}
		GridLayoutFactory.fillDefaults().numColumns(3).applyTo(limits);
	}

	/** A default that the installation has customised stays. */
	private void offerDefault(String key, String value) {
		if (getPreferenceStore().getDefaultString(key).isEmpty()) {
			getPreferenceStore().setDefault(key, value);
		}
	}

	/** Takes a debugger, a toolkit's folder or nothing. */
	private static final class ToolkitField extends StringButtonFieldEditor {
		ToolkitField(Composite parent) {
			super(Preferences.TOOLKIT, Messages.TOOLKIT.text(), parent);
			setChangeButtonText(Messages.BROWSE.text());
			setErrorMessage(Messages.NO_SUCH_DEBUGGER.text());
		}

		@Override
		protected boolean doCheckState() {
			return getStringValue().isBlank() || ToolkitFinder.system().find(getStringValue()).debugger()
					.filter(Files::isRegularFile).filter(Files::isExecutable).isPresent();
		}

		@Override
		protected String changePressed() {
			return new FileDialog(getShell(), SWT.OPEN).open();
		}
	}
}
