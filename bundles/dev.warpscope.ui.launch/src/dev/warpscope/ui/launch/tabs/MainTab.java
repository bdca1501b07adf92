package dev.warpscope.ui.launch.tabs;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

import dev.warpscope.debug.settings.LaunchTarget;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Setting;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.ui.launch.shortcuts.Configurations;

/** What to debug, and on which machine. */
final class MainTab extends FormTab {
	private static final int ASK = -1;
	private static final int NOT_A_PROCESS = 0;

	private final Map<Mode, Button> modeButtons = new EnumMap<>(Mode.class);
	/**
	 * Null if the configuration holds a mode that this version does not know. The buttons are not asked, as none is
	 * selected halfway through a change.
	 */
	private Mode selected;
	private Label description;
	private Text project;

	MainTab() {
		super("main", Messages.MAIN_TAB);
	}

	@Override
	void createRows() {
		createModes();
		project = field(Settings.PROJECT, Messages.PROJECT, Messages.PROJECT_HINT, true);
		button(Messages.BROWSE, () -> Browsing.project(getShell()).ifPresent(project::setText));
		inModes(Set.of(Mode.RUN, Mode.ATTACH, Mode.SERVER),
				() -> createFileRow(Settings.PROGRAM, Messages.PROGRAM, Messages.PROGRAM_HINT));
		inModes(Set.of(Mode.DUMP), () -> createFileRow(Settings.DUMP, Messages.DUMP, Messages.DUMP_HINT));
		inModes(Set.of(Mode.ATTACH), this::createProcess);
		inModes(Set.of(Mode.SERVER), () -> field(Settings.SERVER, Messages.SERVER, Messages.SERVER_HINT, false));
		field(Settings.COMMAND_PREFIX, Messages.PREFIX, Messages.PREFIX_HINT, false);
		inModes(Set.of(Mode.RUN, Mode.SERVER), () -> {
			createBuild();
			checkBox(Settings.STOP_AT_MAIN, Messages.STOP_AT_MAIN, Messages.STOP_AT_MAIN_TIP);
		});
	}

	private void createModes() {
		Composite row = new Composite(body(), SWT.NONE);
		RowLayoutFactory.fillDefaults().spacing(14).applyTo(row);
		fill(row, COLUMNS);
		for (Mode mode : Mode.values()) {
			Button button = new Button(row, SWT.RADIO);
			button.setText(Messages.valueOf("MODE_" + mode).text());
			button.addListener(SWT.Selection, event -> {
				if (button.getSelection()) {
					select(mode);
					showMode(mode);
					changed();
				}
			});
			modeButtons.put(mode, button);
		}
		description = note("");
		fill(new Label(body(), SWT.SEPARATOR | SWT.HORIZONTAL), COLUMNS);
		bind(Settings.MODE, () -> selected, this::select);
	}

	private void select(Mode mode) {
		selected = mode;
		modeButtons.forEach((each, button) -> button.setSelection(each == mode));
	}

	@Override
	void showMode(Mode mode) {
		description.setText(Messages.valueOf("ABOUT_" + mode).text());
		super.showMode(mode);
	}

	private void createFileRow(Setting<String> setting, Messages label, Messages hint) {
		Text file = field(setting, label, hint, true);
		button(Messages.BROWSE,
				() -> Browsing.file(getShell(), project.getText(), file.getText()).ifPresent(file::setText));
	}

	private void createProcess() {
		Text process = field(Messages.PROCESS, Messages.PROCESS_HINT, false);
		bind(Settings.PROCESS_ID, () -> processId(process.getText().strip()),
				id -> process.setText(id == ASK ? "" : id.toString()));
	}

	private static int processId(String text) {
		if (text.isEmpty()) {
			return ASK;
		}
		return text.matches("\\d{1,9}") ? Integer.parseInt(text) : NOT_A_PROCESS;
	}

	/** The items are in the order of CDT's constants. */
	private void createBuild() {
		label(Messages.BUILD);
		Combo build = new Combo(body(), SWT.READ_ONLY);
		build.setItems(Messages.BUILD_NEVER.text(), Messages.BUILD_ALWAYS.text(), Messages.BUILD_WORKSPACE.text());
		GridDataFactory.swtDefaults().span(2, 1).applyTo(build);
		build.addListener(SWT.Selection, event -> changed());
		bind(Settings.BUILD_BEFORE_LAUNCH, build::getSelectionIndex, build::select);
	}

	@Override
	public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
		Settings.STOP_AT_MAIN.set(configuration, true);
		IResource selected = Display.getCurrent() == null ? null : DebugUITools.getSelectedResource();
		if (selected != null && selected.getProject() != null) {
			Configurations.describe(configuration, selected);
			configuration.rename(getLaunchManager().generateLaunchConfigurationName(Configurations.nameFor(selected)));
		}
	}

	@Override
	public void initializeFrom(ILaunchConfiguration configuration) {
		select(null);
		super.initializeFrom(configuration);
	}

	@Override
	public void performApply(ILaunchConfigurationWorkingCopy configuration) {
		try {
			String before = Settings.PROJECT.get(configuration);
			super.performApply(configuration);
			if (!before.equals(Settings.PROJECT.get(configuration))) {
				configuration.setMappedResources(new LaunchTarget(configuration).project()
						.map(found -> new IResource[] {found}).orElse(null));
			}
		} catch (CoreException e) {
			setErrorMessage(e.getMessage());
		}
	}

	@Override
	Optional<String> problem(ConfigurationCheck check) throws CoreException {
		setMessage(null);
		Optional<String> problem = check.target();
		if (problem.isEmpty()) {
			setMessage(check.remark().orElse(null));
		}
		return problem;
	}
}
