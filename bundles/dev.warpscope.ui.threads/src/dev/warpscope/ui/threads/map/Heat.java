package dev.warpscope.ui.threads.map;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.HeatScale;
import dev.warpscope.core.threads.Reading;
import dev.warpscope.core.threads.Summary;

/** Colours threads by the value of an expression, and a block by the mean of those of its threads that were read. */
final class Heat implements Colouring {
	private static final int NOT_FINITE = 0xF08AD8;
	private static final int LEGEND_STEPS = 2;
	private static final MathContext DIGITS = new MathContext(6);

	private final String expression;
	private final NavigableMap<Long, Sample> samples = new TreeMap<>();
	private final Summary summary;
	private final Optional<HeatScale> scale;

	/** A reading that has been parsed once, since a map is painted often. */
	private record Sample(Reading reading, OptionalDouble number) {
	}

	Heat(String expression, Map<Long, Reading> readings) {
		this.expression = expression;
		readings.forEach((position, reading) -> samples.put(position, new Sample(reading, reading.number())));
		summary = Summary.of(samples.values().stream().map(Sample::reading).toList());
		scale = HeatScale.of(summary);
	}

	/** Why no thread has a number, if none has. */
	Optional<String> problem() {
		return samples.values().stream().anyMatch(sample -> sample.number().isPresent()) ? Optional.empty()
				: samples.values().stream().map(Sample::reading).min(Reading.ORDER)
						.map(reading -> Messages.NO_NUMBER.text(expression, reading.label()));
	}

	@Override
	public Cell look(long start, long end) {
		Collection<Sample> own = samples.subMap(start, end).values();
		double[] numbers = own.stream().flatMapToDouble(sample -> sample.number().stream()).toArray();
		double[] finite = Arrays.stream(numbers).filter(Double::isFinite).toArray();
		if (numbers.length == 0) {
			return own.isEmpty() ? Cell.of(Cell.GREY) : Cell.of(Cell.GREY, Cell.Mark.NO_VALUE);
		}
		List<Cell.Band> bands = new ArrayList<>();
		scale.ifPresent(range -> Arrays.stream(finite).map(range::fraction).average()
				.ifPresent(mean -> bands.add(new Cell.Band(HeatScale.colour(mean), finite.length))));
		if (finite.length == numbers.length) {
			return new Cell(bands, Set.of());
		}
		bands.add(new Cell.Band(NOT_FINITE, numbers.length - finite.length));
		return new Cell(bands, Set.of(Arrays.stream(numbers).anyMatch(Double::isNaN) ? Cell.Mark.NAN
				: Cell.Mark.INFINITE));
	}

	@Override
	public String describe(long start, long end) {
		List<Reading> own = samples.subMap(start, end).values().stream().map(Sample::reading).toList();
		if (own.size() <= 1) {
			return own.stream().findFirst().map(only -> (end - start == 1 ? Messages.VALUE : Messages.FIRST_VALUE)
					.text(expression, only.label())).orElseGet(Messages.NOT_READ::text);
		}
		Summary block = Summary.of(own);
		return Stream.of(block.min().map(min -> Messages.VALUE_RANGE.text(expression, min.text(),
				block.max().orElseThrow().text())), counted(Messages.NAN, block.nans()),
				counted(Messages.INFINITE, block.infinities())).flatMap(Optional::stream)
				.collect(Collectors.joining(", "));
	}

	@Override
	public List<Key> legend() {
		List<Key> keys = new ArrayList<>();
		counted(Messages.NAN, summary.nans())
				.ifPresent(text -> keys.add(new Key(Cell.of(NOT_FINITE, Cell.Mark.NAN), text)));
		counted(Messages.INFINITE, summary.infinities())
				.ifPresent(text -> keys.add(new Key(Cell.of(NOT_FINITE, Cell.Mark.INFINITE), text)));
		scale.ifPresent(range -> {
			int steps = range.low() < range.high() ? LEGEND_STEPS : 0;
			for (int step = steps; step >= 0; step--) {
				double share = (double) step / LEGEND_STEPS;
				double value = range.low() * (1 - share) + range.high() * share;
				keys.add(new Key(Cell.of(HeatScale.colour(range.fraction(value))), step == 0 || step == steps
						? (step == 0 ? summary.min() : summary.max()).orElseThrow().text() : rounded(value)));
			}
		});
		counted(Messages.NO_VALUE, samples.values().stream().filter(sample -> sample.number().isEmpty()).count())
				.ifPresent(text -> keys.add(new Key(Cell.of(Cell.GREY, Cell.Mark.NO_VALUE), text)));
		return keys;
	}

	private static String rounded(double value) {
		BigDecimal number = new BigDecimal(value, DIGITS).stripTrailingZeros();
		return number.scale() < -DIGITS.getPrecision() || number.scale() > 0 ? number.toString()
				: number.toPlainString();
	}

	private static Optional<String> counted(Messages name, long count) {
		return Optional.of(Messages.COUNTED.text(name.text(), GridText.number(count))).filter(text -> count > 0);
	}
}
