package dev.warpscope.bench;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.commands.IStepOverHandler;
import org.eclipse.debug.internal.core.commands.DebugCommandRequest;
import org.eclipse.debug.internal.ui.viewers.model.ILabelUpdateListener;
import org.eclipse.debug.internal.ui.viewers.model.provisional.ILabelUpdate;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.jface.viewers.IStructuredSelection;

import dev.warpscope.core.toolkit.Toolkit;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.ui.threads.map.GridMapView;
import dev.warpscope.ui.threads.tree.ThreadsView;
import dev.warpscope.ui.threads.watch.WarpWatchView;

/**
 * Step Over in a kernel that fills the GPU, with all three views in sight and up to date before each step. Each line of
 * the kernel gives a variable a new value, which tells exactly when the Variables view is fresh.
 */
record StepBenchmark(Toolkit toolkit, Ide ide, Results results) {
	private static final int WARM_UP = 2;
	private static final int STEPS = WARM_UP + 15;
	/** The line that sets {@code count} to 1. */
	private static final int FIRST_LINE = 3;
	private static final String PROGRAM = """
			__global__ void steps(int *out) {
			    volatile int count = 0;
			%s    out[threadIdx.x] = count;
			}
			int main() {
			    int *out;
			    cudaMalloc(&out, 256 * sizeof(int));
			    steps<<<65536, 256>>>(out);
			    return cudaDeviceSynchronize();
			}
			""";

	/** The times until Variables has the new value, and until CDT has refreshed all of the view. */
	private record Step(double value, double refresh) {
	}

	void run() throws IOException, CoreException {
		Optional<GpuProgram> built = GpuProgram.build(toolkit, PROGRAM.formatted(IntStream.rangeClosed(1, STEPS + 1)
				.mapToObj(count -> "    count = " + count + ";\n").collect(Collectors.joining())));
		if (built.isEmpty()) {
			results.note("step          not measured: it needs an NVIDIA GPU and nvcc");
			return;
		}
		try (GpuProgram program = built.get()) {
			double[] bare = bare(program);
			List<Step> product = product(program);
			for (int step = WARM_UP; step < STEPS; step++) {
				results.add("step", product.get(step).value, bare[step]);
				results.add("step_refresh", product.get(step).refresh, bare[step]);
			}
			results.print("step");
			results.print("step_refresh");
		}
	}

	private double[] bare(GpuProgram program) throws IOException {
		try (Bare bare = new Bare(toolkit)) {
			program.runTo(FIRST_LINE, bare);
			return IntStream.range(0, STEPS).mapToDouble(step -> {
				// The product rests between its steps too, and a step after a rest is slower.
				ide.awaitIdle();
				return Clock.time(() -> bare.runUntilStop(MiCommand.of("-exec-next")));
			}).toArray();
		}
	}

	private List<Step> product(GpuProgram program) throws CoreException {
		try {
			program.runTo(FIRST_LINE, ide);
			ide.setApart(GridMapView.ID);
			List<String> views = List.of(ThreadsView.ID, GridMapView.ID, WarpWatchView.ID);
			views.forEach(view -> ide.choose(view, 0));
			ide.watch(List.of("count"));
			ide.awaitStackAndVariables();
			Runnable rest = () -> {
				views.forEach(ide::awaitUpToDate);
				ide.awaitIdle();
			};
			rest.run();
			return IntStream.rangeClosed(1, STEPS).mapToObj(count -> step(String.valueOf(count), rest)).toList();
		} finally {
			ide.terminate();
		}
	}

	private Step step(String count, Runnable rest) {
		LastLabel labels = new LastLabel();
		Ide.run(() -> Ide.variablesViewer().addLabelUpdateListener(labels));
		long start = System.nanoTime();
		double value = UiClock.time(StepBenchmark::stepOver, () -> count.equals(ide.variables().get("count")));
		ide.awaitIdle();
		rest.run();
		Ide.run(() -> Ide.variablesViewer().removeLabelUpdateListener(labels));
		return new Step(value, Clock.millisBetween(start, labels.at));
	}

	/** Steps as the toolbar's button does. */
	private static void stepOver() {
		Object[] frame = ((IStructuredSelection) DebugUITools.getDebugContextManager().getContextService(Ide.window())
				.getActiveContext()).toArray();
		Adapters.adapt(frame[0], IStepOverHandler.class).execute(new DebugCommandRequest(frame));
	}

	/** Notes when CDT last gave a row of Variables its texts. */
	private static final class LastLabel implements ILabelUpdateListener {
		private volatile long at;

		@Override
		public void labelUpdateComplete(ILabelUpdate update) {
			at = System.nanoTime();
		}

		@Override
		public void labelUpdateStarted(ILabelUpdate update) {
			// Only the end counts.
		}

		@Override
		public void labelUpdatesBegin() {
			// Only the end counts.
		}

		@Override
		public void labelUpdatesComplete() {
			// The last row has been noted.
		}
	}
}
