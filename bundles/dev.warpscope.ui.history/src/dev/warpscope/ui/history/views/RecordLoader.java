package dev.warpscope.ui.history.views;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;

import dev.warpscope.analysis.history.History;
import dev.warpscope.analysis.history.HostLines;
import dev.warpscope.core.InputException;
import dev.warpscope.debug.record.SessionRecord;
import dev.warpscope.recorder.record.RecordReader;
import dev.warpscope.recorder.record.Recording;

/**
 * Reads a record and filters its rows, in one job at a time. A new request replaces the one before it.
 *
 * @param <R> the type of the rows
 */
final class RecordLoader<R extends Row> {
	/** Typing and stepping ask again and again; only the last request is worth the work. */
	private static final int PATIENCE_MILLIS = 80;

	private final Executor ui;
	private final Completion completion;
	private final Consumer<Listing<R>> show;
	private final Job job = Job.create(Messages.READING.text(), (ICoreRunnable) this::serve);
	private volatile Request<R> wanted;
	private volatile BooleanSupplier cancelled = () -> false;
	private Request<R> shown;
	/** Only the job uses these: the reading that is in hand, and the lines that are known of its source. */
	private Request<R> readFor;
	private ReadRecord read;
	private HostLines lines;

	/**
	 * What is to be listed.
	 *
	 * @param reading changes whenever the file is to be read again
	 */
	record Request<R>(RecordSource source, long reading, Function<ReadRecord, List<R>> rows, RowFilter filter) {
	}

	/** Finds out what a view shows beyond the file's own content, such as host lines. It blocks. */
	interface Completion {
		ReadRecord complete(History history, RecordSource source, BooleanSupplier cancelled);
	}

	/** The rows that pass the filter, or else why there is no record. */
	record Listing<R>(Optional<ReadRecord> read, List<R> rows, String absence) {
		static <R> Listing<R> none(String why) {
			return new Listing<>(Optional.empty(), List.of(), why);
		}
	}

	/** Listings arrive on the UI thread. */
	RecordLoader(Executor ui, Completion completion, Consumer<Listing<R>> show) {
		this.ui = ui;
		this.completion = completion;
		this.show = show;
	}

	void load(Request<R> request) {
		wanted = request;
		job.schedule(PATIENCE_MILLIS);
	}

	boolean isBusy() {
		return wanted != shown;
	}

	void cancel() {
		job.cancel();
	}

	private void serve(IProgressMonitor monitor) {
		Request<R> request = wanted;
		cancelled = () -> monitor.isCanceled() || !wanted.source().equals(request.source());
		try {
			if (readFor == null || readFor.reading() != request.reading()) {
				readFile(request);
			}
			deliver(request, list(request, read), true);
		} catch (InputException e) {
			deliver(request, Listing.none(e.getMessage()), true);
		} catch (CancellationException e) {
			deliver(request, Listing.none(Messages.CANCELLED.text()), true);
		}
	}

	private void readFile(Request<R> request) throws InputException {
		Recording recording = RecordReader.read(request.source().file());
		if (readFor == null || !readFor.source().equals(request.source())) {
			readFor = null;
			lines = SessionRecord.hostLines(() -> cancelled.getAsBoolean());
			// The first lines of a large library take seconds, so the rows go ahead without them.
			deliver(request, list(request, new ReadRecord(recording, Map.of(), Optional.empty())), false);
		}
		read = completion.complete(new History(recording, lines), request.source(), cancelled);
		readFor = request;
	}

	private Listing<R> list(Request<R> request, ReadRecord from) {
		return new Listing<>(Optional.of(from), request.rows().apply(from).stream().takeWhile(row -> wanted == request)
				.filter(request.filter()::accepts).toList(), "");
	}

	private void deliver(Request<R> request, Listing<R> listing, boolean complete) {
		ui.execute(() -> {
			if (wanted == request) {
				shown = complete ? request : shown;
				show.accept(listing);
			}
		});
	}
}
