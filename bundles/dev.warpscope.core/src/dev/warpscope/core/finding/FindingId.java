package dev.warpscope.core.finding;

import java.util.Locale;

/** The kind of a finding. Each family of rules lists its ids in an enum. Ids are public and never change. */
public interface FindingId {
	/** The name of the enum constant. */
	String name();

	/** The public spelling, such as {@code null-pointer}. */
	default String id() {
		return name().toLowerCase(Locale.ROOT).replace('_', '-');
	}
}
