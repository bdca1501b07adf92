package dev.warpscope.ui.launch.tabs;

import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.EnvironmentTab;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.debug.ui.sourcelookup.SourceLookupTab;

/** The tabs of a "CUDA Debug" configuration. */
public final class CudaTabGroup extends AbstractLaunchConfigurationTabGroup {
	@Override
	public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
		setTabs(new MainTab(), new ArgumentsTab(), new EnvironmentTab(), new CudaTab(), new SourceLookupTab(),
				new QuietCommonTab());
	}
}
