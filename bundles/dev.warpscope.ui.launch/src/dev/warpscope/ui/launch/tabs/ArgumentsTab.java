package dev.warpscope.ui.launch.tabs;

import java.util.Optional;
import java.util.Set;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Text;

import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;

/** The program's arguments and working directory. Unlike CDT's tab, it lets the folder be on another machine. */
final class ArgumentsTab extends FormTab {
	ArgumentsTab() {
		super("arguments", Messages.ARGUMENTS_TAB);
	}

	@Override
	void createRows() {
		inModes(Set.of(Mode.DUMP, Mode.ATTACH, Mode.SERVER), () -> note(Messages.NO_ARGUMENTS.text()));
		inModes(Set.of(Mode.RUN), () -> {
			Text arguments = area(Settings.ARGUMENTS, Messages.ARGUMENTS);
			Button variables = button(Messages.VARIABLES,
					() -> Browsing.variable(getShell()).ifPresent(arguments::insert));
			GridDataFactory.createFrom((GridData) variables.getLayoutData()).align(SWT.END, SWT.CENTER)
					.span(COLUMNS, 1).applyTo(variables);
			Text folder = field(Settings.WORKING_DIRECTORY, Messages.FOLDER, Messages.FOLDER_HINT, true);
			button(Messages.BROWSE, () -> Browsing.folder(getShell(), folder.getText()).ifPresent(folder::setText));
		});
	}

	@Override
	Optional<String> problem(ConfigurationCheck check) throws CoreException {
		return check.arguments();
	}
}
