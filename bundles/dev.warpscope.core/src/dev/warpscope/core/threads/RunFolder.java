package dev.warpscope.core.threads;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.ThreadRun;

/** Folds cuda-gdb's thread runs, which can be one a thread, into one set of threads for each instruction. */
public final class RunFolder {
	private final Grid grid;
	private final Map<Long, Instruction> instructions = new LinkedHashMap<>();

	private record Instruction(Optional<SourceLocation> location, Ranges.Builder spans, AtomicLong count) {
	}

	public RunFolder(Grid grid) {
		this.grid = grid;
	}

	/** Takes in more runs. */
	public synchronized RunFolder add(List<ThreadRun> runs) {
		for (ThreadRun run : runs) {
			Instruction at = instructions.computeIfAbsent(run.pc(),
					pc -> new Instruction(run.location(), new Ranges.Builder(), new AtomicLong()));
			at.spans().add(grid.positionOf(run.first()), grid.positionOf(run.last()) + 1);
			at.count().addAndGet(run.count());
		}
		return this;
	}

	/** Whether the runs pass over no member of the set. If one does, some of its members have exited. */
	public synchronized boolean fits(Ranges resident) {
		return instructions.values().stream()
				.allMatch(at -> at.spans().build().intersect(resident).size() == at.count().get());
	}

	/** One site for each instruction. A run names only its ends, so it takes the resident threads to fill it in. */
	public synchronized List<Site> sites(Ranges resident) {
		return instructions.values().stream()
				.map(at -> new Site(at.location(), Optional.empty(), at.spans().build().intersect(resident)))
				.filter(site -> !site.threads().isEmpty()).toList();
	}
}
