package dev.warpscope.core.target;

import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.ThreadRun;

/**
 * The GPUs of one process at one stop. A dump and a live debugger both are one. Methods may block, and what the target
 * cannot tell is empty. Addresses of code are the virtual ones that cuda-gdb prints, and kernels have its numbers.
 */
public interface GpuTarget {
	/** Whether the process still exists. */
	boolean isLive();

	List<Device> devices();

	/** The launches that are on a device now. */
	List<Kernel> kernels();

	/** The one of {@link #kernels} with an id, such as a thread's. */
	default Optional<Kernel> kernel(int id) {
		return kernels().stream().filter(kernel -> kernel.id() == id).findFirst();
	}

	/** A launch's function and parameters. */
	Launch launch(Kernel kernel);

	/** A launch's resident threads, in counting order. */
	List<ThreadRun> threadRuns(Kernel kernel);

	/** The warps that the driver marks with an exception or a trap, the one that a debugger would show first. */
	List<Warp> faultedWarps();

	/** The warp of a resident thread. */
	Optional<Warp> warpOf(GpuThreadId thread);

	/** How many of a launch's warps have active threads at an instruction. */
	long warpsAt(Kernel kernel, long pc);

	/** Global and managed memory. */
	GlobalMemory memory();

	/** Machine code, lines and symbols. */
	DeviceCode code();

	/** The innermost frames of a resident thread, inlined calls included. */
	List<Frame> stack(GpuThreadId thread, int limit);

	/** The assertion that a thread failed, as the program handed it to the driver. */
	Optional<FailedAssertion> assertion(GpuThreadId thread);

	/** The program's own variables, where a debugger is at hand to read them. */
	Optional<SourceVariables> variables();

	/** The host side of a live program. {@link #variables} reads its frames too. */
	default Optional<HostProcess> host() {
		return Optional.empty();
	}
}
