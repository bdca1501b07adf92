package dev.warpscope.core.log;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The characters of a log or report, bounded in size and cancellable. Bytes that are not text become U+FFFD. */
final class TextSource extends Reader {
	/** Longer lines are cut here: what identifies a line stands at its start. */
	static final int LINE_LIMIT = 1 << 20;

	private static final int HEAD = 1 << 14;

	private final Reader text;
	private final long limit;
	private final BooleanSupplier cancelled;
	private final String head;
	private int position;
	private long count;
	private IOException failure;

	/** More text than the limit allows. */
	static final class TooLargeException extends IOException {
		private static final long serialVersionUID = 1L;
	}

	TextSource(InputStream input, long limit, BooleanSupplier cancelled) throws IOException {
		this.limit = limit;
		this.cancelled = cancelled;
		if (input.available() > limit) {
			throw new TooLargeException();
		}
		InputStream bytes = new BufferedInputStream(input);
		bytes.mark(2);
		int mark = bytes.read() << Byte.SIZE | bytes.read();
		bytes.reset();
		text = new InputStreamReader(bytes,
				mark == 0xfffe || mark == 0xfeff ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
		char[] start = new char[HEAD];
		int length = 0;
		for (int read = 0; read >= 0 && length < HEAD; read = text.read(start, length, HEAD - length)) {
			length += read;
		}
		head = new String(start, 0, length).replace("\uFEFF", "");
	}

	/** The first characters, by which the kind of input is told. Reading starts with them. */
	String head() {
		return head;
	}

	/** Has reading start at this index of the head. */
	void startAt(int index) {
		position = index;
	}

	/** Throws again what ended the reading, if anything did: the XML parser takes it for damage. */
	void throwFailure() throws IOException {
		if (failure != null) {
			throw failure;
		}
	}

	@Override
	public int read(char[] buffer, int offset, int length) throws IOException {
		if (cancelled.getAsBoolean()) {
			throw new CancellationException();
		}
		try {
			int read = Math.min(length, head.length() - position);
			if (read > 0) {
				head.getChars(position, position + read, buffer, offset);
				position += read;
			} else {
				read = text.read(buffer, offset, length);
			}
			count += Math.max(read, 0);
			if (count > limit) {
				throw new TooLargeException();
			}
			return read;
		} catch (IOException e) {
			failure = e;
			throw e;
		}
	}

	/** Passes on every line. Unlike a BufferedReader, this needs no more memory for a file that is one long line. */
	void forEachLine(Consumer<String> action) throws IOException {
		char[] buffer = new char[HEAD];
		StringBuilder line = new StringBuilder();
		char previous = 0;
		for (int read = read(buffer); read >= 0; read = read(buffer)) {
			for (int i = 0; i < read; i++) {
				char next = buffer[i];
				if (next == '\r' || next == '\n' && previous != '\r') {
					action.accept(line.toString());
					line.setLength(0);
				} else if (next != '\n' && next != 0 && line.length() < LINE_LIMIT) {
					line.append(next);
				}
				previous = next;
			}
		}
		action.accept(line.toString());
	}

	/** The stream is its owner's to close. */
	@Override
	public void close() {
		position = head.length();
	}
}
