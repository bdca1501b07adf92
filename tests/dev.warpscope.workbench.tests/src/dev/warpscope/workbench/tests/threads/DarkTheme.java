package dev.warpscope.workbench.tests.threads;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.Callable;

import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.graphics.Color;
import org.eclipse.ui.PlatformUI;

import dev.warpscope.tests.support.Workbench;

/** Eclipse's dark theme, for the length of a test. */
final class DarkTheme implements AutoCloseable {
	/** The least that WCAG 2 asks of ordinary text. */
	private static final double LEAST_CONTRAST = 4.5;

	private final IThemeEngine engine = PlatformUI.getWorkbench().getService(IThemeEngine.class);
	private final ITheme before = engine.getActiveTheme();

	DarkTheme() {
		Workbench.run(() -> engine.setTheme("org.eclipse.e4.ui.css.theme.e4_dark", false));
	}

	/** The text must be the lighter of the two, and by enough. */
	static void assertReadable(Callable<Color> text, Callable<Color> ground) {
		Color light = Workbench.call(text);
		Color dark = Workbench.call(ground);
		assertTrue((luminance(light) + 0.05) / (luminance(dark) + 0.05) >= LEAST_CONTRAST, light + " on " + dark);
	}

	@Override
	public void close() {
		Workbench.run(() -> engine.setTheme(before, false));
	}

	private static double luminance(Color colour) {
		return 0.2126 * linear(colour.getRed()) + 0.7152 * linear(colour.getGreen())
				+ 0.0722 * linear(colour.getBlue());
	}

	private static double linear(int channel) {
		double part = channel / 255.0;
		return part <= 0.04045 ? part / 12.92 : Math.pow((part + 0.055) / 1.055, 2.4);
	}
}
