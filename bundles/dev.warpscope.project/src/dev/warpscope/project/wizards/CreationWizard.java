package dev.warpscope.project.wizards;

import java.lang.reflect.InvocationTargetException;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.ErrorDialog;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.ui.actions.WorkspaceModifyOperation;
import org.eclipse.ui.wizards.newresource.BasicNewProjectResourceWizard;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;

import dev.warpscope.project.create.Editors;

/** What both wizards share: they make projects with progress, and stay open with the reason if that fails. */
abstract class CreationWizard extends BasicNewResourceWizard implements IExecutableExtension {
	private IConfigurationElement declaration;

	@Override
	public final void setInitializationData(IConfigurationElement element, String property, Object data) {
		declaration = element;
		setWindowTitle(element.getAttribute("name"));
		setNeedsProgressMonitor(true);
	}

	@Override
	protected final void initializeDefaultPageImageDescriptor() {
		ResourceLocator.imageDescriptorFromBundle(getClass(), "icons/banner.png")
				.ifPresent(this::setDefaultPageImageDescriptor);
	}

	/** Runs the work off the UI thread, and says whether it succeeded. */
	protected final boolean create(ICoreRunnable work) {
		try {
			getContainer().run(true, true, new WorkspaceModifyOperation() {
				@Override
				protected void execute(IProgressMonitor monitor) throws CoreException {
					work.run(monitor);
				}
			});
		} catch (InvocationTargetException e) {
			IStatus status = e.getCause() instanceof CoreException failure ? failure.getStatus()
					: Status.error(String.valueOf(e.getCause()), e.getCause());
			ErrorDialog.openError(getShell(), getWindowTitle(), Messages.FAILED.text(), status);
			return false;
		} catch (InterruptedException cancelled) {
			return false;
		}
		BasicNewProjectResourceWizard.updatePerspective(declaration);
		return true;
	}

	protected final void show(IFile file) {
		Editors.open(file);
		selectAndReveal(file);
	}
}
