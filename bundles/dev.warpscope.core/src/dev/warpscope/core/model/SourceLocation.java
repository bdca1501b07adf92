package dev.warpscope.core.model;

/** A line of a source file. The path is as the debugger or the tool gave it, and may not exist on this machine. */
public record SourceLocation(String path, int line) {
	/** The last segment of the path. */
	public String fileName() {
		return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
	}

	/** The short form, {@code blur.cu:19}. */
	@Override
	public String toString() {
		return fileName() + ":" + line;
	}
}
