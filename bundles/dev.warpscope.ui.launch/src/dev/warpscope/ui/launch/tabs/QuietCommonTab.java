package dev.warpscope.ui.launch.tabs;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.CommonTab;

/** The platform's Common tab writes one default out, so that a mere look at it would change a configuration. */
final class QuietCommonTab extends CommonTab {
	/** Older platforms have no constant for it. */
	private static final String SYSTEM_ENCODING = "org.eclipse.debug.core.ATTR_FORCE_SYSTEM_CONSOLE_ENCODING";

	@Override
	public void performApply(ILaunchConfigurationWorkingCopy configuration) {
		try {
			boolean stored = configuration.hasAttribute(SYSTEM_ENCODING);
			super.performApply(configuration);
			if (!stored && !configuration.getAttribute(SYSTEM_ENCODING, false)) {
				configuration.removeAttribute(SYSTEM_ENCODING);
			}
		} catch (CoreException e) {
			setErrorMessage(e.getMessage());
		}
	}
}
