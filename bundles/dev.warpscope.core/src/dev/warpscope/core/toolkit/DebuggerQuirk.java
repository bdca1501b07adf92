package dev.warpscope.core.toolkit;

import java.util.function.Predicate;

import dev.warpscope.core.model.CudaVersion;

/**
 * Where releases of cuda-gdb depart from GDB or from each other, each with the releases that are known to. Code that
 * works around a quirk names it. Most workarounds are harmless in the other releases, and are always applied.
 */
public enum DebuggerQuirk {
	/** A query for the focus, and a switch to where the focus is, are answered by a sentence with no field name. */
	FOCUS_AS_SENTENCE(upTo(12, 4)),
	/** A variable that is optimised out is called {@code <unavailable>}. */
	OPTIMISED_OUT_IS_UNAVAILABLE(upTo(12, 4)),
	/** It has the option {@code software_preemption}. */
	HAS_SOFTWARE_PREEMPTION(upTo(12, 9)),
	/** It does not start without a temporary folder that it can write to. */
	NEEDS_TEMPORARY_FOLDER(upTo(12, 9)),
	/** It crashes on some dumps of PyTorch's kernels. */
	CRASHES_ON_PYTORCH_DUMPS(only(12, 9)),
	/** It knows a device variable in a namespace only by its bare name. */
	IGNORES_NAMESPACES(upTo(12, 9)),
	/** A breakpoint with a condition, in a kernel that has not loaded, is reported as set and is not. */
	DROPS_CONDITIONAL_BREAKPOINT(upTo(13, 0)),
	/** GDB's {@code skip} for the toolkit's headers crashes it. */
	CRASHES_ON_SKIP(only(13, 0)),
	/** It heeds no interrupt while a step waits at a barrier. */
	DEAF_AT_BARRIER(only(13, 0)),
	/** The address of a shared or local variable has a tag in its top bits. */
	TAGS_ADDRESSES(from(13, 0)),
	/** An attach that works gets no answer, only a stop. */
	SILENT_ATTACH(only(13, 2)),
	/** It aborts on some valid dumps, such as those of Triton kernels. */
	ABORTS_ON_VALID_DUMPS(only(13, 2)),
	/** The driver's reason for a failed call comes as {@code =cuda-driver-log}, and not as a warning. */
	DRIVER_LOG_AS_EVENT(from(13, 2));

	private final Predicate<CudaVersion> releases;

	DebuggerQuirk(Predicate<CudaVersion> releases) {
		this.releases = releases;
	}

	/** Whether a release is known to have this quirk. */
	public boolean affects(CudaVersion release) {
		return releases.test(release);
	}

	private static Predicate<CudaVersion> upTo(int major, int minor) {
		return release -> release.compareTo(new CudaVersion(major, minor)) <= 0;
	}

	private static Predicate<CudaVersion> only(int major, int minor) {
		return new CudaVersion(major, minor)::equals;
	}

	private static Predicate<CudaVersion> from(int major, int minor) {
		return release -> release.compareTo(new CudaVersion(major, minor)) >= 0;
	}
}
