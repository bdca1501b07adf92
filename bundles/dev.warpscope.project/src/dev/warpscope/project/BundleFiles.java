package dev.warpscope.project;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.Status;
import org.osgi.framework.FrameworkUtil;

/** The templates, samples and headers that this bundle ships. */
public final class BundleFiles {
	private BundleFiles() {
	}

	/** The content of a file, by its path in the bundle. */
	public static byte[] read(String path) throws CoreException {
		try (InputStream content = entry(path).openStream()) {
			return content.readAllBytes();
		} catch (IOException e) {
			throw unreadable(path, e);
		}
	}

	/** The file on disk; it is unpacked first if the bundle is a jar. */
	public static Path onDisk(String path) throws CoreException {
		try {
			return Path.of(FileLocator.toFileURL(entry(path)).getPath()).normalize();
		} catch (IOException e) {
			throw unreadable(path, e);
		}
	}

	private static URL entry(String path) throws CoreException {
		URL entry = FrameworkUtil.getBundle(BundleFiles.class).getEntry(path);
		if (entry == null) {
			throw unreadable(path, null);
		}
		return entry;
	}

	private static CoreException unreadable(String path, IOException cause) {
		return new CoreException(Status.error(Messages.UNREADABLE.text(path), cause));
	}
}
