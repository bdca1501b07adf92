package dev.warpscope.analysis.preflight.rules;

import java.util.List;
import java.util.Optional;
import java.util.Set;

import dev.warpscope.analysis.preflight.PreflightFinding;
import dev.warpscope.analysis.preflight.Situation;
import dev.warpscope.binary.program.DeviceModule.DebugInfo;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.FindingId;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.finding.SanitizerTool;
import dev.warpscope.core.finding.Severity;

/** A run that ends under the debugger with no fault proves less than it seems to. These findings say so. */
public final class HiddenFaults {
	/** The faults that the memory checker can place. A sticky error that an API call returned is one of them. */
	private static final Set<FindingId> CHECKABLE = Set.of(RunFinding.HOST_POINTER_ON_DEVICE, RunFinding.NULL_POINTER,
			RunFinding.ILLEGAL_ADDRESS, RunFinding.MISALIGNED_ADDRESS, RunFinding.SHARED_MEMORY_OVERRUN,
			RunFinding.LOCAL_MEMORY_OVERRUN, RunFinding.DEVICE_STACK_OVERFLOW, RunFinding.DEVICE_ASSERTION,
			RunFinding.DEVICE_TRAP, RunFinding.GPU_EXCEPTION, RunFinding.API_FAILURE);

	private HiddenFaults() {
	}

	/** Whether a finding is a fault that a run of the same program is expected to show again. */
	public static boolean isFault(Finding finding) {
		return finding.severity() == Severity.ERROR && CHECKABLE.contains(finding.id());
	}

	/** For a run with no fault: nothing, unless the program has optimised kernels and a GPU to run them on. */
	public static Optional<Finding> afterCleanRun(Situation situation, Severity severity) {
		return situation.evidence().program().filter(program -> !situation.devices().isEmpty())
				.filter(program -> program.ownModules().stream()
						.anyMatch(module -> module.debugInfo() != DebugInfo.FULL))
				.map(program -> Finding
						.of(PreflightFinding.FAULT_MAY_BE_HIDDEN, severity, Messages.MAY_BE_HIDDEN.text(program.name()))
						.evidence(Messages.WHY_HIDDEN.text())
						.fix(new Fix.RunSanitizer(Messages.RUN_MEMCHECK.text(), SanitizerTool.MEMCHECK))
						.fix(debugBuild()).build());
	}

	/** For a run that was started to see a fault again, and ended without it. */
	public static Finding notRepeated(String fault, int exitCode) {
		return Finding.of(PreflightFinding.FAULT_MAY_BE_HIDDEN, Severity.WARNING, Messages.NOT_REPEATED.text())
				.evidence(Messages.SEEN_BEFORE.text(fault)).evidence(Messages.SEEN_EXIT.text(exitCode))
				.evidence(Messages.WHY_HIDDEN.text()).evidence(Messages.WHY_TIMING.text()).fix(debugBuild()).build();
	}

	/** For a program that was killed while it ran, and not by the user. */
	public static Finding killed() {
		return Finding.of(PreflightFinding.PROGRAM_KILLED, Severity.WARNING, Messages.KILLED_UNSEEN.text())
				.evidence(Messages.WHO_KILLS.text()).evidence(Messages.KILLED_AT_FAULT.text())
				.fix(new Fix.Advice(Messages.KILLED_ADVICE.text()))
				.fix(new Fix.RunSanitizer(Messages.RUN_MEMCHECK.text(), SanitizerTool.MEMCHECK)).build();
	}

	private static Fix debugBuild() {
		return new Fix.BuildFlags(Messages.BUILD_WITH.text("-g -G"), List.of("-g", "-G"));
	}
}
