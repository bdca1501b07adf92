package dev.warpscope.ui.threads.watch;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Reading;

/** Remembers the values that were shown at the stop before this one, to tell which have changed. */
final class History {
	private Stop stop;
	private Map<Key, String> before = Map.of();
	private Map<Key, String> now = new HashMap<>();

	private record Key(GpuThreadId thread, FunctionScope scope, String expression) {
	}

	/** Takes note of values that were read at a stop. Stops are told apart by identity: two can look alike. */
	synchronized void record(Stop at, Sheet sheet) {
		if (at != stop) {
			stop = at;
			before = now;
			now = new HashMap<>();
		}
		for (Sheet.Line line : sheet.lines()) {
			for (int i = 0; i < line.row().readings().size(); i++) {
				Reading reading = line.row().readings().get(i);
				if (reading.kind() == Reading.Kind.VALUE) {
					now.put(key(sheet, line, i), reading.text());
				}
			}
		}
	}

	/** The earlier value, if there was one and it differs. */
	synchronized Optional<String> changedFrom(Sheet sheet, Sheet.Line line, int expression) {
		Reading reading = line.row().readings().get(expression);
		return Optional.ofNullable(before.get(key(sheet, line, expression)))
				.filter(old -> reading.kind() == Reading.Kind.VALUE && !old.equals(reading.text()));
	}

	private static Key key(Sheet sheet, Sheet.Line line, int expression) {
		return new Key(line.thread(), sheet.reader().scope(), sheet.reader().expressions().get(expression));
	}
}
