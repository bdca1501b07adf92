package dev.warpscope.debug.threads;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Reading;

/**
 * A search for the threads in which a condition holds, as far as it has come.
 *
 * @param grid the kernel that is searched
 * @param condition the expression
 * @param total how many threads there are to ask
 * @param asked how many have been asked
 * @param matches those in which the condition holds
 * @param unknown how many gave no answer, by reason
 */
public record Search(Grid grid, String condition, long total, long asked, Ranges matches, Map<String, Long> unknown) {
	private static final int MOST_REASONS = 8;

	/** A search that has not begun. */
	public static Search of(Grid grid, String condition, long total) {
		return new Search(grid, condition, total, 0, Ranges.NONE, Map.of());
	}

	/** Searches the threads, and reports after each block. A cancelled search fails; its last report stands. */
	public static CompletableFuture<Search> run(GpuState state, FunctionScope scope, Grid grid, Ranges threads,
			String condition, BooleanSupplier cancelled, Consumer<Search> progress) {
		AtomicReference<Search> search = new AtomicReference<>(of(grid, condition, threads.size()));
		return new ValueReader(state, scope, List.of(condition))
				.read(grid, threads, cancelled, rows -> progress.accept(search.updateAndGet(last -> last.with(rows))))
				.thenApply(done -> search.get());
	}

	private Search with(List<ValueReader.Row> rows) {
		Ranges.Builder found = new Ranges.Builder();
		Map<String, Long> reasons = new LinkedHashMap<>(unknown);
		for (ValueReader.Row row : rows) {
			Reading reading = row.readings().get(0);
			Optional<Boolean> truth = reading.truth();
			if (truth.isEmpty()) {
				// An error can name an address, and so differ in every thread.
				String reason = reason(reading);
				reasons.merge(reasons.size() < MOST_REASONS || reasons.containsKey(reason) ? reason
						: Messages.OTHER_ERRORS.text(), 1L, Long::sum);
			} else if (truth.get()) {
				found.add(row.position());
			}
		}
		return new Search(grid, condition, total, asked + rows.size(), matches.union(found.build()), reasons);
	}

	private static String reason(Reading reading) {
		return switch (reading.kind()) {
		case VALUE -> reading.text().startsWith("<") ? reading.text() : Messages.NOT_A_NUMBER.text();
		case DOUBTFUL -> Messages.BELOW_ASSERTION.text();
		case ERROR, ABSENT -> reading.text();
		};
	}
}
