package dev.warpscope.ui.threads;

import java.util.Locale;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ResourceLocator;

/** The pictures of the three views. */
public enum Icon {
	DEVICE, KERNEL, BLOCK, WARP, THREAD, DIVERGENT, FAULT, LINE, ODD, PIN, FIND, REFRESH, EXPORT, ZOOM_IN, ZOOM_OUT;

	public ImageDescriptor descriptor() {
		String path = "icons/" + name().toLowerCase(Locale.ROOT) + ".png";
		return ResourceLocator.imageDescriptorFromBundle(Icon.class, path)
				.orElseGet(ImageDescriptor::getMissingImageDescriptor);
	}
}
