package dev.warpscope.workbench.tests.project;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchWizard;
import org.eclipse.ui.PlatformUI;

import dev.warpscope.tests.support.Workbench;

/** Drives the wizards through their real dialogs. */
final class Wizards {
	private Wizards() {
	}

	static WizardDialog open(String id) {
		Workbench.openDebugPerspective();
		return Workbench.call(() -> {
			IWorkbenchWizard wizard = PlatformUI.getWorkbench().getNewWizardRegistry().findWizard(id).createWizard();
			wizard.init(PlatformUI.getWorkbench(), StructuredSelection.EMPTY);
			WizardDialog dialog = new WizardDialog(Workbench.window().getShell(), wizard);
			dialog.setBlockOnOpen(false);
			dialog.open();
			return dialog;
		});
	}

	/** The project wizard, with a name typed in. */
	static WizardDialog newProject(String name) {
		WizardDialog dialog = open("dev.warpscope.project.newProject");
		Workbench.run(() -> Workbench.controls(dialog.getCurrentPage().getControl(), Text.class).get(0).setText(name));
		return dialog;
	}

	static void finish(WizardDialog dialog) {
		Workbench.run(() -> {
			Button finish = dialog.getShell().getDefaultButton();
			assertTrue(finish.isEnabled(), dialog::getErrorMessage);
			finish.notifyListeners(SWT.Selection, new Event());
			assertNull(dialog.getShell(), "the wizard closed");
		});
	}
}
