package dev.warpscope.core.threads;

import java.util.Optional;
import java.util.stream.Collectors;

import dev.warpscope.core.model.Dim3;

/** Short text for counts, indexes and sets of them. Dimensions that a launch does not use are left out. */
public final class GridText {
	private static final int SHOWN_RANGES = 6;
	private static final int SHORTEST_STRIDE = 4;

	private GridText() {
	}

	/** A number with the locale's separators. */
	public static String number(long count) {
		return String.format("%,d", count);
	}

	/** {@code 1 thread} or {@code 62 threads}. */
	public static String threadCount(long count) {
		return (count == 1 ? Messages.ONE_THREAD : Messages.THREAD_COUNT).text(number(count));
	}

	/** {@code 256} or {@code 16×4}. */
	public static String size(Dim3 size) {
		return join(size, size, "×");
	}

	/** {@code 5} or {@code (5,2)}. */
	public static String index(Dim3 size, long position) {
		String index = join(size, size.indexAt(position), ",");
		return index.contains(",") ? "(" + index + ")" : index;
	}

	/** {@code 0–4, 6–31} or {@code (9–15,0–3)}; a long list is cut short. */
	public static String indexes(Dim3 size, Ranges set) {
		return box(size, set).orElseGet(() -> list(size, set));
	}

	private static String list(Dim3 size, Ranges set) {
		if (set.size() >= SHORTEST_STRIDE && set.rangeCount() == set.size()) {
			long stride = (set.last() - set.first()) / (set.size() - 1);
			if (set.first() + stride * (set.size() - 1) == set.last()
					&& set.positions().allMatch(position -> (position - set.first()) % stride == 0)) {
				return Messages.STRIDE.text(index(size, set.first()), index(size, set.last()), stride);
			}
		}
		String shown = set.ranges().limit(SHOWN_RANGES).map(range -> index(size, range.start())
				+ (range.size() > 1 ? "–" + index(size, range.end() - 1) : "")).collect(Collectors.joining(", "));
		return set.rangeCount() > SHOWN_RANGES ? Messages.MORE.text(shown, set.rangeCount() - SHOWN_RANGES) : shown;
	}

	/** {@code block 3} or {@code blocks 0–7}. */
	public static String blocks(Grid grid, Ranges blocks) {
		return (blocks.size() == 1 ? Messages.BLOCK : Messages.BLOCKS).text(indexes(grid.kernel().gridDim(), blocks));
	}

	/** {@code thread 5} or {@code threads 0–4}, counted within their block. */
	public static String threads(Grid grid, Ranges threads) {
		Dim3 size = grid.kernel().blockDim();
		return (threads.size() == 1 ? Messages.THREAD : Messages.THREADS).text(indexes(size, threads));
	}

	/** {@code blocks 0–1, thread 5}. */
	public static String patch(Grid grid, Grid.Patch patch) {
		boolean whole = patch.threads().size() == grid.blockSize() && grid.blockSize() > 1;
		return Messages.PATCH.text(blocks(grid, patch.blocks()),
				whole ? Messages.ALL_THREADS.text() : threads(grid, patch.threads()));
	}

	/** {@code block 1, thread 5}. */
	public static String thread(Grid grid, long position) {
		return patch(grid, grid.patches(Ranges.of(position)).get(0));
	}

	/** Columns of a 2-D or 3-D block are many ranges in counting order, but one box: {@code (9–15,0–3)}. */
	private static Optional<String> box(Dim3 size, Ranges set) {
		if (set.isEmpty() || size.x() == size.volume()) {
			return Optional.empty();
		}
		Dim3 low = size.indexAt(set.first());
		Dim3 high = size.indexAt(set.last());
		long volume = (high.x() - low.x() + 1L) * (high.y() - low.y() + 1) * (high.z() - low.z() + 1);
		boolean filled = volume == set.size() && set.positions().mapToObj(size::indexAt)
				.allMatch(at -> at.x() >= low.x() && at.x() <= high.x() && at.y() >= low.y() && at.y() <= high.y());
		return Optional.of("(" + span(low.x(), high.x()) + "," + span(low.y(), high.y())
				+ (size.z() > 1 ? "," + span(low.z(), high.z()) : "") + ")").filter(text -> filled);
	}

	private static String span(int low, int high) {
		return low == high ? String.valueOf(low) : low + "–" + high;
	}

	private static String join(Dim3 size, Dim3 value, String separator) {
		return value.x() + (size.y() > 1 || size.z() > 1 ? separator + value.y() : "")
				+ (size.z() > 1 ? separator + value.z() : "");
	}
}
