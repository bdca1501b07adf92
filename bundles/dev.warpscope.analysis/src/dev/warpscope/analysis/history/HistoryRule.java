package dev.warpscope.analysis.history;

import java.util.List;
import java.util.Optional;

import dev.warpscope.core.finding.Cause;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.KernelName;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.finding.UsedPointer;

/** Adds what a record knows to a finding that a dump, a live stop or a log gave. */
public final class HistoryRule {
	private HistoryRule() {
	}

	/** The finding with its launching line and, where the record tells more, its exact cause. This blocks. */
	public static Finding apply(Finding finding, History history) {
		Optional<KernelName> kernel = finding.facts().kernel();
		if (kernel.isEmpty()) {
			return finding;
		}
		List<RecordedLaunch> launches = history.unfinishedLike(kernel.get(), finding.facts().arguments());
		if (launches.isEmpty()) {
			return finding;
		}
		Finding.Builder more = finding.toBuilder();
		RecordedLaunch last = launches.get(launches.size() - 1);
		Optional<UsedPointer> pointer = finding.facts().pointer();
		if (pointer.isPresent()) {
			launches = explainMemory(finding, launches, new MemoryCause(history, last, pointer.get(), more));
		}
		LaunchingLine.add(more, launches, history);
		return more.build();
	}

	/** Returns those of the launches that the cause leaves as suspects. */
	private static List<RecordedLaunch> explainMemory(Finding finding, List<RecordedLaunch> launches,
			MemoryCause cause) {
		Optional<Cause> known = finding.facts().cause();
		boolean pointerIsBad = known.equals(Optional.of(Cause.UNMAPPED_POINTER))
				|| finding.facts().address().stream().anyMatch(address -> cause.history()
						.freedBefore(address, cause.launch().sequence())
						.filter(freed -> freed.contains(cause.pointer().value()))
						.isPresent());
		if (finding.id() == RunFinding.NULL_POINTER) {
			if (!cause.deviceHeap()) {
				cause.failedAllocation();
			}
		} else if (finding.id() == RunFinding.MISALIGNED_ADDRESS) {
			return launches;
		} else if (pointerIsBad && cause.useAfterFree()) {
			long freed = cause.history().freedBefore(cause.pointer().value(), cause.launch().sequence()).orElseThrow()
					.freed().orElseThrow().sequence();
			return launches.stream().filter(launch -> launch.sequence() > freed).toList();
		} else if (finding.id() == RunFinding.HOST_POINTER_ON_DEVICE) {
			cause.neverAllocated();
		} else {
			finding.facts().address().ifPresent(address -> cause.outsideAllocation(address, finding.message()));
		}
		return launches;
	}
}
