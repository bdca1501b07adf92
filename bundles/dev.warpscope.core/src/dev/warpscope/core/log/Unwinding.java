package dev.warpscope.core.log;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import dev.warpscope.core.diagnosis.evidence.UnwindTrouble;
import dev.warpscope.core.diagnosis.rules.Rules;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.SourceLocation;

/** Warnings that a stack could not be followed. They wait for the backtrace that people ask for next. */
final class Unwinding {
	private static final int LIMIT = 8;

	private final Gathered gathered;
	private final Map<String, Long> warnings = new LinkedHashMap<>();
	private Optional<Frame> steppedFrom = Optional.empty();
	private boolean interrupted;

	Unwinding(Gathered gathered) {
		this.gathered = gathered;
	}

	void warned(String warning, Optional<Frame> from) {
		steppedFrom = steppedFrom.or(() -> from);
		if (warnings.size() < LIMIT || warnings.containsKey(warning)) {
			warnings.merge(warning, 1L, Long::sum);
		}
	}

	void interrupted() {
		interrupted = !warnings.isEmpty();
	}

	/** Reports the warnings so far, with as much of a stack as there is. */
	void conclude(List<Frame> known) {
		List<Frame> stack = known.isEmpty() ? steppedFrom.stream().toList() : known;
		Optional<SourceLocation> step = steppedFrom.flatMap(Frame::location);
		warnings.forEach((warning, times) -> Rules
				.apply(new UnwindTrouble(warning, stack, Optional.empty(), Optional.empty(), interrupted))
				.forEach(found -> {
					Finding.Builder finding = found.toBuilder().at(found.location().or(() -> step));
					step.filter(line -> found.location().filter(marked -> !marked.equals(line)).isPresent())
							.ifPresent(line -> finding.related(line, Messages.STEP_BEGAN.text()));
					gathered.add(finding.build(), times);
				}));
		warnings.clear();
		steppedFrom = Optional.empty();
		interrupted = false;
	}
}
