package dev.warpscope.core.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * A private temporary folder for one cuda-gdb that reads a dump. cuda-gdb copies the dump's code into
 * {@code $TMPDIR/cuda-dbg/PID}, leaves it there if it is killed, and fails if another user's has left that very name.
 * <p>
 * The process that uses a folder holds a lock on a file in it. A folder whose lock is free was left by a process that
 * was killed, and the next process removes it. A process id would not tell this where machines share the folder.
 */
public final class WorkFolder implements AutoCloseable {
	private static final String VARIABLE = "TMPDIR";
	private static final String PREFIX = "warpscope-work-";
	private static final String LOCK = "in-use";

	/** The folders of this process, each with its locked file. */
	private static final Map<Path, FileChannel> OPEN = new HashMap<>();

	private final Optional<Path> folder;

	/** Makes the folder. Where that fails the debugger is left to its own, and says what it cannot do. */
	public WorkFolder() {
		sweep(temporary());
		folder = create();
	}

	/** Where temporary files belong. */
	public static Path temporary() {
		String named = System.getenv().getOrDefault(VARIABLE, "");
		return Path.of(named.isBlank() ? System.getProperty("java.io.tmpdir") : named).toAbsolutePath();
	}

	/** The folder, unless it could not be made. */
	public Optional<Path> path() {
		return folder;
	}

	/** The debugger's environment, with this as its temporary folder. */
	public Map<String, String> addTo(Map<String, String> environment) {
		Map<String, String> all = new HashMap<>(environment);
		folder.ifPresent(path -> all.put(VARIABLE, path.toString()));
		return all;
	}

	/** Deletes it, once the debugger has ended. */
	@Override
	public void close() {
		folder.ifPresent(WorkFolder::release);
	}

	/** Deletes every folder of this process, which is about to end. */
	public static synchronized void closeAll() {
		List.copyOf(OPEN.keySet()).forEach(WorkFolder::release);
	}

	/** Deletes the work folders that killed processes of this user have left in a temporary folder. */
	public static synchronized void sweep(Path temporary) {
		try (DirectoryStream<Path> folders = Files.newDirectoryStream(temporary)) {
			for (Path found : folders) {
				// Opening and closing the file of one of our own folders would give up its lock.
				if (found.getFileName().toString().startsWith(PREFIX) && !OPEN.containsKey(found)) {
					deleteIfAbandoned(found);
				}
			}
		} catch (IOException e) {
			// Nothing can have been left in a folder that cannot be used.
		}
	}

	private static void deleteIfAbandoned(Path found) {
		try {
			if (!Files.isDirectory(found, LinkOption.NOFOLLOW_LINKS)
					|| !Files.getOwner(found, LinkOption.NOFOLLOW_LINKS).equals(thisUser())) {
				return;
			}
			try (FileChannel lock = FileChannel.open(found.resolve(LOCK), StandardOpenOption.WRITE,
					LinkOption.NOFOLLOW_LINKS)) {
				if (lock.tryLock() == null) {
					return;
				}
			}
			delete(found);
		} catch (IOException | OverlappingFileLockException e) {
			// It is just being made, or its file system has no locks: it may be in use.
		}
	}

	private static UserPrincipal thisUser() throws IOException {
		return Files.getOwner(Path.of("/proc/self"));
	}

	private static synchronized Optional<Path> create() {
		Path made;
		try {
			// A name that is taken is refused, so it need be no secret, and a secure generator is slow to start.
			made = Files.createDirectory(
					temporary().resolve(PREFIX + Long.toUnsignedString(ThreadLocalRandom.current().nextLong())),
					PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
		} catch (IOException e) {
			return Optional.empty();
		}
		try {
			// The file gets its name only once it is locked, or a sweep could come in between.
			Path unnamed = made.resolve(LOCK + ".new");
			OPEN.put(made, FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
			OPEN.get(made).tryLock();
			Files.move(unnamed, made.resolve(LOCK));
		} catch (IOException e) {
			// Without a lock the folder is still of use. It is only never swept.
		}
		return Optional.of(made);
	}

	private static synchronized void release(Path path) {
		FileChannel lock = OPEN.remove(path);
		try {
			if (lock != null) {
				lock.close();
			}
		} catch (IOException e) {
			// Nothing was written to it.
		}
		delete(path);
	}

	/** Deletes a folder with all that is in it, as far as that can be done. */
	public static void delete(Path path) {
		try (Stream<Path> files = Files.walk(path)) {
			files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
		} catch (IOException | UncheckedIOException e) {
			// Something else is cleaning up there.
		}
	}
}
