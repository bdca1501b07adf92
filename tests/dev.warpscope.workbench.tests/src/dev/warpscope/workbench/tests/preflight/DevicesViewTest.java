package dev.warpscope.workbench.tests.preflight;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IViewPart;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.StandInToolkit;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.devices.GpuChooser;

class DevicesViewTest {
	static final String SECOND = "GPU-bbbbbbbb-0000-0000-0000-000000000001";

	private ILaunchConfigurationWorkingCopy configuration;
	private GpuChooser chooser;

	@BeforeEach
	void configure(@TempDir Path folder) throws Exception {
		Workbench.openDebugPerspective();
		configuration = TestLaunch.newConfiguration("solver");
		Settings.DEBUGGER.set(configuration, StandInToolkit.create(folder, "display-on-one").toString());
	}

	@Test
	void viewShowsAConfigurationsGpusAndItsFixChangesTheConfiguration() throws Exception {
		ILaunchConfiguration saved = configuration.doSave();
		IViewPart view = Workbench.showView("dev.warpscope.ui.devices.view");
		try {
			Composite root = Workbench.call(() -> {
				Combo picker = Workbench.controls(view.getSite().getShell(), Combo.class).stream()
						.filter(combo -> combo.indexOf("Any program on this machine") == 0).findFirst().orElseThrow();
				picker.select(picker.indexOf(saved.getName()));
				picker.notifyListeners(SWT.Selection, new Event());
				return picker.getParent().getParent();
			});
			Widgets.await(root, "device 0 | 8.9 | yes: gnome-shell (pid 1720),… | none | 612 of");
			Workbench.screenshot("devices-view", root);
			Widgets.follow(root, "Use GPU 1");
			Widgets.await(root, "[x] 1: NVIDIA RTX 6000 Ada Generation | device 0");
			Widgets.await(root, "found no problem");
			assertEquals(SECOND, Settings.GPU.get(saved));
			Widgets.tick(root, 1);
			Widgets.await(root, "drives a display");
			assertEquals("", Settings.GPU.get(saved));
		} finally {
			Workbench.run(() -> Workbench.page().hideView(view));
			saved.delete();
		}
	}

	@Test
	void launchTabChecksOnceItIsShownAndAppliesTheFix() throws Exception {
		ILaunchConfiguration saved = configuration.doSave();
		Ui.later(() -> DebugUITools.openLaunchConfigurationPropertiesDialog(Workbench.window().getShell(), saved,
				IDebugUIConstants.ID_DEBUG_LAUNCH_GROUP));
		Shell dialog = Workbench.shell("Edit Configuration");
		try {
			Workbench.run(() -> {
				CTabFolder tabs = Workbench.controls(dialog, CTabFolder.class).get(0);
				tabs.setSelection(List.of(tabs.getItems()).stream()
						.filter(tab -> tab.getText().replace("&", "").equals("CUDA")).findFirst().orElseThrow());
				Event event = new Event();
				event.item = tabs.getSelection();
				tabs.notifyListeners(SWT.Selection, event);
			});
			Widgets.await(dialog, "drives a display");
			Workbench.screenshot("gpu-tab", dialog);
			Widgets.follow(dialog, "Use GPU 1");
			Widgets.await(dialog, "found no problem");
			Widgets.press(dialog, "Apply");
			assertEquals(SECOND, Settings.GPU.get(saved));
		} finally {
			Workbench.run(dialog::close);
			saved.delete();
		}
	}

	@Test
	void chooserFollowsTheEnvironmentAndStoresAUuid() throws Exception {
		Settings.MUTED_FINDINGS.set(configuration, List.of("gpu-shared"));
		Shell shell = Workbench.call(() -> {
			Shell window = new Shell(Workbench.window().getShell(), SWT.SHELL_TRIM);
			window.setLayout(new FillLayout());
			chooser = new GpuChooser(window, () -> chooser.performApply(configuration));
			chooser.initializeFrom(configuration);
			window.setSize(900, 360);
			window.open();
			return window;
		});
		try {
			Widgets.await(shell, "drives a display");
			Settings.ENVIRONMENT.set(configuration, Map.of("CUDA_VISIBLE_DEVICES", "1,7", "X", "${string_prompt}"));
			Workbench.run(() -> chooser.refresh(configuration));
			Widgets.await(shell, "stops reading at \"7\"");
			Widgets.await(shell, "Generation | hidden");
			Workbench.screenshot("gpu-chooser", shell);
			Widgets.tick(shell, 1);
			assertEquals(SECOND, Settings.GPU.get(configuration));
			Widgets.await(shell, "found no problem");
			Widgets.follow(shell, "unmute");
			assertEquals(List.of(), Settings.MUTED_FINDINGS.get(configuration));
			Widgets.follow(shell, "clear");
			assertEquals("", Settings.GPU.get(configuration));
		} finally {
			Workbench.run(shell::dispose);
		}
	}
}
