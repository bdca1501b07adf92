package dev.warpscope.ui.devices;

import java.util.List;
import java.util.Optional;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;

import dev.warpscope.core.finding.Fix;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.diagnostics.FixRunner;

/** The part of a launch tab in which a GPU is chosen, with the checks for the configuration as it is being edited. */
public final class GpuChooser extends Composite {
	private static final int LIST_ROWS = 4;
	private static final int LEAST_WIDTH = 300;

	private final Runnable changed;
	private final Link heading;
	private final DeviceTable table;
	private final FindingList list;
	private final LiveChecks checks;
	private Optional<ILaunchConfiguration> edited = Optional.empty();
	private Mode mode = Mode.RUN;
	private String gpu = "";
	private List<String> muted = List.of();
	private boolean stale;

	/** Creates it; {@code changed} runs when the user has changed what {@link #performApply} stores. */
	public GpuChooser(Composite parent, Runnable changed) {
		super(parent, SWT.NONE);
		this.changed = changed;
		GridLayoutFactory.fillDefaults().applyTo(this);
		heading = new Link(this, SWT.WRAP);
		heading.addListener(SWT.Selection, event -> follow(event.text));
		table = new DeviceTable(this, SWT.BORDER, this::choose);
		// Other settings have controls of their own in the tabs, which would undo a fix made behind their backs.
		list = new FindingList(this,
				fix -> fix instanceof Fix.UseGpu || fix instanceof Fix.CopyText || fix instanceof Fix.BuildFlags,
				this::fix);
		checks = new LiveChecks(table, list, situation -> layout());
		int row = table.control().getItemHeight();
		GridDataFactory wide = GridDataFactory.fillDefaults().grab(true, false);
		wide.hint(LEAST_WIDTH, SWT.DEFAULT).applyTo(heading);
		wide.hint(LEAST_WIDTH, LIST_ROWS * row).grab(true, true).applyTo(list.control());
		// Only a tab that is on show runs tools: in another, a command prefix may be half typed.
		addListener(SWT.Paint, event -> checkIfShown());
	}

	/** Shows what a configuration has stored, and checks it. */
	public void initializeFrom(ILaunchConfiguration configuration) {
		try {
			gpu = Settings.GPU.get(configuration);
			muted = Settings.MUTED_FINDINGS.get(configuration);
			refresh(configuration);
		} catch (CoreException e) {
			list.say(Messages.NOT_CHECKED.text(e.getMessage()));
		}
	}

	/** Stores the choice of GPU, and which warnings are muted. */
	public void performApply(ILaunchConfigurationWorkingCopy configuration) {
		try {
			// An untouched configuration must not become dirty by gaining defaults.
			if (!gpu.equals(Settings.GPU.get(configuration))) {
				Settings.GPU.set(configuration, gpu);
			}
			if (!muted.equals(Settings.MUTED_FINDINGS.get(configuration))) {
				Settings.MUTED_FINDINGS.set(configuration, muted);
			}
		} catch (CoreException e) {
			list.say(Messages.NOT_CHECKED.text(e.getMessage()));
		}
	}

	/** Checks the configuration as it now stands. This is cheap, and may be called after every keystroke. */
	public void refresh(ILaunchConfiguration configuration) {
		try {
			ILaunchConfigurationWorkingCopy copy = configuration.copy(configuration.getName());
			performApply(copy);
			mode = Settings.MODE.get(copy);
			boolean same = edited.isPresent() && edited.get().getAttributes().equals(copy.getAttributes());
			if (edited.isEmpty()) {
				checks.forget();
			}
			edited = Optional.of(copy);
			stale |= !same;
		} catch (CoreException e) {
			list.say(Messages.NOT_CHECKED.text(e.getMessage()));
		}
		showChoice();
		checkIfShown();
	}

	private void checkIfShown() {
		if (stale && isVisible()) {
			stale = false;
			checks.check(edited);
		}
	}

	private void showChoice() {
		Messages choice = gpu.isEmpty() ? Messages.HEADING_ANY : Messages.HEADING_CHOSEN;
		String text = (mode == Mode.RUN ? choice : Messages.HEADING_CHECKS).text();
		heading.setText(muted.isEmpty() ? text : Messages.HEADING_MUTED.text(text, String.join(", ", muted)));
		table.tick(Optional.of(gpu).filter(uuid -> mode == Mode.RUN));
		layout();
	}

	private void follow(String link) {
		switch (link) {
			case "clear" -> choose("");
			case "unmute" -> {
				muted = List.of();
				choose(gpu);
			}
			default -> checkAfresh();
		}
	}

	private void checkAfresh() {
		checks.forget();
		checks.check(edited);
	}

	private void choose(String uuid) {
		gpu = uuid;
		edited.ifPresent(this::refresh);
		changed.run();
	}

	private void fix(Fix fix) {
		if (fix instanceof Fix.UseGpu use) {
			choose(use.uuid());
		} else {
			edited.ifPresent(configuration -> FixRunner.run(getShell(), Report.of(configuration, List.of()), fix)
					.thenRunAsync(this::checkAfresh, Ui.whileAlive(this)));
		}
	}
}
