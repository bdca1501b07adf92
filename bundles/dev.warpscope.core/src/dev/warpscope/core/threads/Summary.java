package dev.warpscope.core.threads;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One expression across threads.
 *
 * @param min the least finite number
 * @param max the greatest finite number
 * @param nans how many threads hold a NaN
 * @param infinities how many hold an infinity
 */
public record Summary(Optional<Reading> min, Optional<Reading> max, long nans, long infinities) {
	private record Finite(double value, Reading reading) {
	}

	public static Summary of(Collection<Reading> readings) {
		List<Finite> finite = readings.stream().flatMap(reading -> reading.number().stream().filter(Double::isFinite)
				.mapToObj(value -> new Finite(value, reading))).toList();
		// Integers beyond 2^53 can be equal as doubles; their digits then decide.
		Comparator<Finite> order = Comparator.comparingDouble(Finite::value).thenComparing(
				(one, other) -> one.reading.text().compareTo(other.reading.text()) * (one.value < 0 ? -1 : 1));
		return new Summary(finite.stream().min(order).map(Finite::reading),
				finite.stream().max(order).map(Finite::reading), readings.stream().filter(Reading::isNan).count(),
				readings.stream().filter(Reading::isInfinite).count());
	}
}
