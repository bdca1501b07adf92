package dev.warpscope.ui.launch.shortcuts;

import java.util.List;
import java.util.Optional;

import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.ILaunchShortcut2;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IEditorPart;

/** A Debug As entry that acts on the resource behind a selection or an editor. */
abstract class ResourceShortcut implements ILaunchShortcut2 {
	abstract void launch(IResource resource);

	abstract List<ILaunchConfiguration> existing(IResource resource);

	@Override
	public void launch(ISelection selection, String mode) {
		Optional.ofNullable(getLaunchableResource(selection)).ifPresent(this::launch);
	}

	@Override
	public void launch(IEditorPart editor, String mode) {
		Optional.ofNullable(getLaunchableResource(editor)).ifPresent(this::launch);
	}

	@Override
	public ILaunchConfiguration[] getLaunchConfigurations(ISelection selection) {
		return toArray(getLaunchableResource(selection));
	}

	@Override
	public ILaunchConfiguration[] getLaunchConfigurations(IEditorPart editor) {
		return toArray(getLaunchableResource(editor));
	}

	@Override
	public IResource getLaunchableResource(ISelection selection) {
		return selection instanceof IStructuredSelection items
				? Adapters.adapt(items.getFirstElement(), IResource.class)
				: null;
	}

	@Override
	public IResource getLaunchableResource(IEditorPart editor) {
		return Adapters.adapt(editor.getEditorInput(), IResource.class);
	}

	private ILaunchConfiguration[] toArray(IResource resource) {
		return resource == null ? null : existing(resource).toArray(ILaunchConfiguration[]::new);
	}
}
