package dev.warpscope.core.threads;

import java.util.Optional;

/** Maps numbers to colours, dark blue to yellow. Lightness rises with the value, so that any eye can order them. */
public record HeatScale(double low, double high) {
	private static final int[] STOPS = {0x2C3A8C, 0x2778B0, 0x27A897, 0x8CCB5E, 0xF7E34A};
	private static final int CHANNEL = 0xFF;

	/** The scale from the least to the greatest finite number; empty if there is none. */
	public static Optional<HeatScale> of(Summary summary) {
		return summary.min().flatMap(min -> summary.max()
				.map(max -> new HeatScale(min.number().orElseThrow(), max.number().orElseThrow())));
	}

	/** Where a value lies, from 0 to 1; the middle if all values are the same. */
	public double fraction(double value) {
		// Halving first keeps the distance between the extremes of a double finite.
		double width = high / 2 - low / 2;
		return width > 0 ? Math.max(0, Math.min(1, (value / 2 - low / 2) / width)) : 0.5;
	}

	/** The colour at a fraction of the scale, as {@code 0xRRGGBB}. */
	public static int colour(double fraction) {
		double scaled = fraction * (STOPS.length - 1);
		int stop = Math.min((int) scaled, STOPS.length - 2);
		int colour = 0;
		for (int shift = 0; shift <= 2 * Byte.SIZE; shift += Byte.SIZE) {
			int from = STOPS[stop] >> shift & CHANNEL;
			int to = STOPS[stop + 1] >> shift & CHANNEL;
			colour |= (int) Math.round(from + (to - from) * (scaled - stop)) << shift;
		}
		return colour;
	}
}
