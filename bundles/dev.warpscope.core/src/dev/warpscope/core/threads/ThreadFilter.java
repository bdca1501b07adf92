package dev.warpscope.core.threads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.warpscope.core.InputException;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.SourceLocation;

/**
 * A choice of threads, written as {@code block 0-3 thread 5,* line hang.cu:8 state divergent}. Terms of one kind are
 * alternatives; a thread must meet every kind.
 */
public record ThreadFilter(List<Box> blocks, List<Box> threads, List<Lines> lines, Set<ThreadState> states) {
	/** Lets every thread pass. */
	public static final ThreadFilter NONE = new ThreadFilter(List.of(), List.of(), List.of(), Set.of());

	private static final Pattern TERM = Pattern.compile("\\s*([^\\s:=(]+)\\s*[:=]?\\s*(\\([^)]*\\)|\\S*)\\s*");
	private static final Pattern SPAN = Pattern.compile("(\\d{1,10})(?:\\s*(?:-|–|\\.\\.)\\s*(\\d{1,10}))?");
	private static final Span ANY = new Span(0, Long.MAX_VALUE);

	/** The numbers from low to high, with both. */
	public record Span(long low, long high) {
		boolean contains(long number) {
			return low <= number && number <= high;
		}
	}

	/** The indexes within a span in each dimension. */
	public record Box(Span x, Span y, Span z) {
		boolean contains(Dim3 index) {
			return x.contains(index.x()) && y.contains(index.y()) && z.contains(index.z());
		}
	}

	/** Lines of the file with that name, or of any file if the name is empty. */
	public record Lines(String file, Span span) {
		boolean contains(SourceLocation location) {
			return span.contains(location.line()) && (file.isEmpty() || file.equals(location.fileName()));
		}
	}

	/** Reads a filter; the exception says which word is wrong. */
	public static ThreadFilter parse(String text) throws InputException {
		ThreadFilter filter = new ThreadFilter(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(),
				EnumSet.noneOf(ThreadState.class));
		String terms = text.strip();
		Matcher term = TERM.matcher(terms);
		for (int at = 0; at < terms.length(); at = term.end()) {
			if (!term.region(at, terms.length()).lookingAt()) {
				throw new InputException(Messages.BAD_TERM.text(terms.substring(at)));
			}
			String value = term.group(2);
			switch (term.group(1).toLowerCase(Locale.ROOT)) {
			case "block", "blocks" -> filter.blocks.add(box(value));
			case "thread", "threads" -> filter.threads.add(box(value));
			case "line", "lines" -> filter.lines.add(lines(value));
			case "state" -> filter.states.add(state(value));
			default -> throw new InputException(Messages.BAD_TERM.text(term.group(1)));
			}
		}
		return new ThreadFilter(List.copyOf(filter.blocks), List.copyOf(filter.threads), List.copyOf(filter.lines),
				Set.copyOf(filter.states));
	}

	/** The threads at these sites that pass. The states are looked at only if the filter names one. */
	public Ranges select(Grid grid, List<Site> sites, ThreadStates known) {
		Ranges kept = Ranges.unionOf(sites.stream().filter(this::passes).map(Site::threads).toList());
		if (!states.isEmpty()) {
			kept = kept.intersect(Ranges.unionOf(states.stream().map(known::in).toList()));
		}
		return kept.intersect(grid.threadsOf(new Grid.Patch(
				inside(blocks, grid.kernel().gridDim(), grid.blocksOf(kept)),
				inside(threads, grid.kernel().blockDim(), Ranges.between(0, grid.blockSize())))));
	}

	private boolean passes(Site site) {
		return lines.isEmpty() || Stream.concat(site.line().stream(), site.location().stream())
				.anyMatch(location -> lines.stream().anyMatch(range -> range.contains(location)));
	}

	private static Ranges inside(List<Box> boxes, Dim3 size, Ranges candidates) {
		return boxes.isEmpty() ? candidates : Ranges.of(candidates.positions()
				.filter(position -> boxes.stream().anyMatch(box -> box.contains(size.indexAt(position)))).toArray());
	}

	private static Box box(String text) throws InputException {
		String[] parts = text.replaceFirst("(?s)^\\((.*)\\)$", "$1").split(",", -1);
		Span[] spans = {ANY, ANY, ANY};
		if (parts.length > spans.length) {
			throw new InputException(Messages.BAD_INDEX.text(text));
		}
		for (int i = 0; i < parts.length; i++) {
			spans[i] = span(parts[i].strip()).orElseThrow(() -> new InputException(Messages.BAD_INDEX.text(text)));
		}
		return new Box(spans[0], spans[1], spans[2]);
	}

	private static Lines lines(String text) throws InputException {
		int colon = text.lastIndexOf(':');
		return new Lines(text.substring(0, Math.max(colon, 0)),
				span(text.substring(colon + 1)).orElseThrow(() -> new InputException(Messages.BAD_LINE.text(text))));
	}

	private static Optional<Span> span(String text) {
		Matcher match = SPAN.matcher(text);
		if (!match.matches()) {
			return Optional.of(ANY).filter(any -> "*".equals(text));
		}
		long low = Long.parseLong(match.group(1));
		long high = match.group(2) == null ? low : Long.parseLong(match.group(2));
		return Optional.of(new Span(low, high)).filter(span -> low <= high);
	}

	private static ThreadState state(String text) throws InputException {
		return Arrays.stream(ThreadState.values()).filter(state -> state.name().equalsIgnoreCase(text)).findFirst()
				.orElseThrow(() -> new InputException(Messages.BAD_STATE.text(text)));
	}
}
