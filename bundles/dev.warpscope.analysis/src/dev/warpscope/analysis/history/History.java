package dev.warpscope.analysis.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

import dev.warpscope.analysis.evidence.Evidence;
import dev.warpscope.analysis.library.CudaStatus;
import dev.warpscope.analysis.library.ErrorKind;
import dev.warpscope.core.finding.KernelArgument;
import dev.warpscope.core.finding.KernelName;
import dev.warpscope.recorder.record.Allocation;
import dev.warpscope.recorder.record.FailedCall;
import dev.warpscope.recorder.record.GpuOperation;
import dev.warpscope.recorder.record.Origin;
import dev.warpscope.recorder.record.RecordedKernel;
import dev.warpscope.recorder.record.Recording;

/** The record of one process, with the means to name its host lines. Its methods block. */
public record History(Recording recording, HostLines lines) implements Evidence {
	/** The driver queues about a thousand launches. A program that has made many more has seen the first ones end. */
	private static final int KEPT_LAUNCHES = 4096;

	/** The call at an origin. */
	public HostCall call(Origin origin) {
		return HostCall.of(lines.stack(origin));
	}

	/** The same with only what a failure is explained from, so that the records of many ranks fit in memory. */
	public History forFailures() {
		Set<Long> kept = new HashSet<>();
		List<RecordedLaunch> unfinished = unfinished();
		unfinished.subList(Math.max(0, unfinished.size() - KEPT_LAUNCHES), unfinished.size())
				.forEach(launch -> kept.add(launch.sequence()));
		recording.failures().forEach(failure -> failure.launch().ifPresent(kept::add));
		List<GpuOperation> history = recording.history().stream()
				.filter(operation -> kept.contains(operation.origin().sequence())).toList();
		return new History(new Recording(recording.process(), history, recording.launches(), recording.allocations(),
				recording.lostAllocations(), recording.failures(), recording.heapLimit(), recording.resets(),
				recording.pause()), lines);
	}

	/** The unfinished launches that a kernel can be which was seen on the GPU with these arguments; oldest first. */
	public List<RecordedLaunch> unfinishedLike(KernelName kernel, List<KernelArgument> arguments) {
		Map<RecordedKernel, Boolean> named = new IdentityHashMap<>();
		return unfinished().stream()
				.filter(launch -> named.computeIfAbsent(launch.call().kernel(), any -> launch.canBe(kernel, List.of())))
				.filter(launch -> launch.canBe(kernel, arguments)).toList();
	}

	/** The first failed call that reports the end of the process's use of the GPU. */
	Optional<FailedCall> firstStickyFailure() {
		return recording.failures().stream().filter(failure -> kindOf(failure).isSticky()).findFirst();
	}

	static ErrorKind kindOf(FailedCall failure) {
		return CudaStatus.named(failure.error()).kind();
	}

	/** The launches that the program had not seen end well when it learnt of a fault, or by now; oldest first. */
	List<RecordedLaunch> unfinished() {
		long end = firstStickyFailure().map(failure -> failure.origin().sequence()).orElse(Long.MAX_VALUE);
		Set<Long> refused = recording.failures().stream().filter(failure -> !kindOf(failure).isSticky())
				.flatMap(failure -> failure.launch().stream().boxed()).collect(Collectors.toSet());
		Map<Long, Long> contextEndedBefore = new HashMap<>();
		Map<StreamId, Long> endedBefore = new HashMap<>();
		for (GpuOperation operation : recording.history()) {
			if (operation instanceof GpuOperation.Synchronization wait && wait.allStreams()) {
				contextEndedBefore.merge(wait.context(), wait.started(), Math::max);
			} else if (operation instanceof GpuOperation.Synchronization wait) {
				endedBefore.merge(StreamId.of(wait), wait.started(), Math::max);
			}
		}
		List<RecordedLaunch> unfinished = new ArrayList<>();
		for (GpuOperation operation : recording.history()) {
			long sequence = operation.origin().sequence();
			long ended = Math.max(contextEndedBefore.getOrDefault(operation.origin().context(), 0L),
					endedBefore.getOrDefault(StreamId.of(operation), 0L));
			if (sequence > ended && sequence < end && !refused.contains(sequence)) {
				unfinished.addAll(RecordedLaunch.of(operation));
			}
		}
		return unfinished;
	}

	/** The allocation that an address was in, if it was freed before a launch and nothing has taken its place. */
	Optional<Allocation> freedBefore(long address, long sequence) {
		return recording.certainAllocationAt(address, sequence).filter(allocation -> !allocation.isLiveAt(sequence));
	}

	/** The last allocation that failed before a launch. */
	Optional<FailedCall> failedAllocationBefore(long sequence) {
		return recording.failures().stream()
				.filter(failure -> failure.bytes() != 0 && failure.origin().sequence() < sequence)
				.reduce((earlier, later) -> later);
	}

	/** Work that runs in order: a stream, or for the per-thread stream that of one host thread. */
	private record StreamId(long context, long stream, int thread) {
		static StreamId of(GpuOperation operation) {
			long stream = operation.stream();
			return new StreamId(operation.origin().context(), stream == 1 ? 0 : stream,
					stream == GpuOperation.PER_THREAD_STREAM ? operation.origin().thread() : 0);
		}
	}
}
