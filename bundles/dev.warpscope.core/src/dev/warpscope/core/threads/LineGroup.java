package dev.warpscope.core.threads;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

import dev.warpscope.core.model.SourceLocation;

/**
 * The threads that count under one source line.
 *
 * @param line the line; empty for code without line information
 * @param sites the places that make it up: the line itself, and calls made from it
 * @param threads all their threads
 * @param odd whether these few threads stand apart from the rest
 */
public record LineGroup(Optional<SourceLocation> line, List<Site> sites, Ranges threads, boolean odd) {
	/** A group is odd if the largest is this many times its size, and it is less than a warp or one of few. */
	private static final int ODD_RATIO = 10;
	private static final int FEW = 3;

	/** Groups sites by line: the odd ones first, then by falling size. */
	public static List<LineGroup> of(List<Site> sites) {
		Map<Optional<SourceLocation>, List<Site>> byLine = sites.stream().filter(site -> !site.threads().isEmpty())
				.collect(Collectors.groupingBy(Site::line, LinkedHashMap::new, Collectors.toList()));
		List<LineGroup> groups = byLine.entrySet().stream().map(entry -> new LineGroup(entry.getKey(), entry.getValue(),
				Ranges.unionOf(entry.getValue().stream().map(Site::threads).toList()), false)).toList();
		long largest = groups.stream().mapToLong(LineGroup::size).max().orElse(0);
		Predicate<LineGroup> small = group -> group.size() * ODD_RATIO <= largest;
		boolean few = groups.stream().filter(small).count() <= FEW;
		return groups.stream()
				.map(group -> new LineGroup(group.line, group.sites, group.threads,
						small.test(group) && (few || group.size() < Grid.WARP_SIZE)))
				.sorted(Comparator.comparing((LineGroup group) -> !group.odd)
						.thenComparingLong(group -> group.odd ? group.size() : -group.size())
						.thenComparingLong(group -> group.threads.first()))
				.toList();
	}

	public long size() {
		return threads.size();
	}

	/** {@code hang.cu:11}, or words to the effect that there is no line. */
	public String place() {
		return line.map(SourceLocation::toString).orElseGet(Messages.NO_LINE::text);
	}
}
