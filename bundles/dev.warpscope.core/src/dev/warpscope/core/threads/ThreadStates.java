package dev.warpscope.core.threads;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The states of a set of threads.
 *
 * @param resident all threads that have not exited
 * @param divergent those that are not active in their warp
 * @param faults the threads with an exception, by its name
 */
public record ThreadStates(Ranges resident, Ranges divergent, Map<String, Ranges> faults) {
	public Ranges faulted() {
		return Ranges.unionOf(List.copyOf(faults.values()));
	}

	public Ranges in(ThreadState state) {
		return switch (state) {
		case FAULTED -> faulted().intersect(resident);
		case DIVERGENT -> divergent.minus(faulted());
		case ACTIVE -> resident.minus(divergent).minus(faulted());
		};
	}

	/** What is remarkable about some threads, such as {@code 31 divergent}; empty if all are active. */
	public String describe(Ranges threads) {
		Map<String, Ranges> remarkable = new LinkedHashMap<>(faults);
		remarkable.put(ThreadState.DIVERGENT.label(), divergent);
		List<String> parts = new ArrayList<>();
		remarkable.forEach((name, set) -> {
			long count = threads.isEmpty() ? 0
					: set.within(threads.first(), threads.last() + 1).intersect(threads).size();
			if (count > 0) {
				parts.add(count == threads.size() ? name : Messages.SOME_IN_STATE.text(name, GridText.number(count)));
			}
		});
		return String.join(", ", parts);
	}
}
