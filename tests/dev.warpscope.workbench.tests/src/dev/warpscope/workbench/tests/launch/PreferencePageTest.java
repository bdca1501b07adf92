package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Stream;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import dev.warpscope.debug.settings.Preferences;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.Ui;

class PreferencePageTest {
	private static final String PAGE = "dev.warpscope.ui.launch.preferences";

	@RegisterExtension
	final Scratch scratch = new Scratch();

	@Test
	void showsChecksStoresAndRestoresEveryPreference() {
		Widgets page = open();
		Workbench.screenshot("launch-preferences", page.shell());
		assertEquals(Stream.of(Preferences.Flag.values()).map(Preferences.Flag::isOn).toList(),
				Workbench.call(() -> page.visible(Button.class).stream()
						.filter(button -> (button.getStyle() & SWT.CHECK) != 0).map(Button::getSelection).toList()));
		assertEquals(Preferences.Limit.values().length,
				page.labels().stream().filter(label -> label.startsWith("Seconds")).count());
		page.type("Debugger", "/no/such/toolkit");
		assertFalse(page.isEnabled("Apply and Close"));
		String folder = Tools.debugger().getParent().toString();
		page.type("Debugger", folder);
		page.type("Seconds until a step", "0");
		assertFalse(page.isEnabled("Apply and Close"));
		page.type("Seconds until a step", "7");
		page.click("Step Into passes");
		page.click("Apply and Close");
		try {
			assertEquals(folder, Preferences.toolkit());
			assertEquals(7, Preferences.Limit.STEP.seconds());
			assertFalse(Preferences.Flag.SKIP_TOOLKIT.isOn());
		} finally {
			Widgets again = open();
			again.click("Restore Defaults");
			again.click("Apply and Close");
		}
		assertEquals("", Preferences.toolkit());
		assertEquals(Preferences.Limit.STEP.defaultSeconds(), Preferences.Limit.STEP.seconds());
		assertTrue(Preferences.Flag.SKIP_TOOLKIT.isOn());
	}

	private static Widgets open() {
		Ui.later(() -> PreferencesUtil
				.createPreferenceDialogOn(Workbench.window().getShell(), PAGE, new String[] {PAGE}, null).open());
		return Widgets.of("Preferences");
	}
}
