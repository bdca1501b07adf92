package dev.warpscope.debug.record;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

import dev.warpscope.analysis.collect.LaunchArguments;
import dev.warpscope.analysis.collect.SourceFiles;
import dev.warpscope.analysis.history.History;
import dev.warpscope.analysis.history.RecordedLaunch;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.core.process.Waiting;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.debug.session.AsyncTarget;
import dev.warpscope.debug.session.CudaSession;

/** Finds the recorded launch that a session has stopped in. The host has usually queued many more by then. */
public final class StoppedLaunch {
	private StoppedLaunch() {
	}

	/** Empty unless the stop is in a kernel, and just one unfinished launch has its arguments. This blocks. */
	public static Optional<RecordedLaunch> of(CudaSession session, History history, BooleanSupplier cancelled) {
		Optional<AsyncTarget> target = session.target();
		Optional<ThreadRef> stopped = session.stop().flatMap(Stop::thread);
		if (target.isEmpty() || !(stopped.orElse(null) instanceof GpuThreadId thread)) {
			return Optional.empty();
		}
		CompletableFuture<Optional<RecordedLaunch>> found = target.get().ask(gpus -> find(gpus, thread, history))
				.exceptionally(resumed -> Optional.empty());
		return Waiting.untilDone(found, cancelled) ? found.join() : Optional.empty();
	}

	private static Optional<RecordedLaunch> find(GpuTarget target, GpuThreadId thread, History history) {
		Optional<Kernel> kernel = target.kernel(thread.kernel());
		if (kernel.isEmpty()) {
			return Optional.empty();
		}
		LaunchArguments launch = new LaunchArguments(target, Optional.empty(), new SourceFiles(List.of()));
		List<RecordedLaunch> candidates = history.unfinishedLike(launch.nameOf(kernel.get()),
				launch.of(kernel.get(), thread));
		return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
	}
}
