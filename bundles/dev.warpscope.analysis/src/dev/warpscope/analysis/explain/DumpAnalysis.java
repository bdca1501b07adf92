package dev.warpscope.analysis.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

import dev.warpscope.analysis.collect.FaultCollector;
import dev.warpscope.analysis.collect.HangCollector;
import dev.warpscope.analysis.collect.SourceFiles;
import dev.warpscope.analysis.evidence.Culprit;
import dev.warpscope.analysis.evidence.Evidence;
import dev.warpscope.analysis.evidence.GpuFault;
import dev.warpscope.analysis.evidence.HiddenValues;
import dev.warpscope.analysis.incident.Remark;
import dev.warpscope.analysis.rules.Diagnosis;
import dev.warpscope.binary.dump.DamagedDumpException;
import dev.warpscope.binary.dump.DumpTarget;
import dev.warpscope.binary.dump.MultiprocessorFault;
import dev.warpscope.binary.unpack.DumpFile;
import dev.warpscope.core.InputException;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.finding.Severity;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.target.DumpDebugger;
import dev.warpscope.core.target.SourceVariables;
import dev.warpscope.core.target.TargetLostException;
import dev.warpscope.core.toolkit.Toolkit;

/** Explains one GPU core dump. It reads the dump directly; a debugger only adds the names of variables. */
public final class DumpAnalysis {
	private DumpAnalysis() {
	}

	/**
	 * The findings, most important first. This blocks.
	 *
	 * @param debugger is started only for a fault in code that was built with {@code -G}; empty to do without
	 * @throws java.util.concurrent.CancellationException if it is cancelled
	 */
	public static List<Finding> explain(DumpFile dump, Toolkit toolkit, Optional<DumpDebugger> debugger,
			BooleanSupplier cancelled) throws InputException {
		SourceFiles sources = SourceFiles.beside(dump.name());
		try (DumpTarget target = DumpTarget.open(dump.path(), dump.name(), toolkit.tool("nvdisasm"), cancelled)) {
			if (debugger.isEmpty() || !hasVariables(target)) {
				return Diagnosis.of(evidence(target, Optional.empty(), sources));
			}
			try (DumpDebugger.Session session = debugger.get().open(dump.path(), cancelled)) {
				return Diagnosis.of(evidence(target, session.target().variables(), sources));
			} catch (TargetLostException e) {
				List<Evidence> evidence = new ArrayList<>(evidence(target, Optional.empty(), sources));
				evidence.add(new Remark(
						Finding.of(RunFinding.DEBUGGER_CRASHED, Severity.WARNING, Messages.NO_NAMES.text())
						.evidence(e.getMessage()).fix(new Fix.Advice(Messages.OTHER_DEBUGGER.text())).build()));
				return Diagnosis.of(evidence);
			}
		} catch (DamagedDumpException e) {
			throw new InputException(e.getMessage(), e);
		}
	}

	/**
	 * The faults in an open dump or, where it has none, what its kernels were doing. This blocks.
	 *
	 * @param variables those of a debugger that has the same dump open
	 */
	public static List<Evidence> evidence(DumpTarget target, Optional<SourceVariables> variables, SourceFiles sources) {
		// What hides values matters to someone who looks at variables, which nobody does here.
		List<Evidence> faults = new FaultCollector(target, variables, sources).collect().stream()
				.filter(evidence -> !(evidence instanceof HiddenValues)).toList();
		if (faults.isEmpty()) {
			faults = target.faultsWithoutWarp().stream().<Evidence>map(fault -> withoutWarp(target, fault)).toList();
		}
		return faults.isEmpty() ? List.copyOf(new HangCollector(target, sources).collect(true)) : faults;
	}

	private static boolean hasVariables(DumpTarget target) {
		return target.faultedWarps().stream().findFirst()
				.flatMap(warp -> target.kernel(warp.lanes().get(0).thread().kernel()))
				.filter(kernel -> target.code().hasVariables(target.launch(kernel).entry())).isPresent();
	}

	private static GpuFault withoutWarp(DumpTarget target, MultiprocessorFault fault) {
		List<Frame> frames = fault.errorPc().isPresent() ? target.code().framesAt(fault.errorPc().getAsLong())
				: List.of();
		return new GpuFault(GpuFault.Witness.DEBUGGER, fault.exception(), fault.detail(),
				frames.stream().findFirst().flatMap(Frame::location), frames, Optional.empty(), Culprit.UNKNOWN,
				Optional.empty(), Optional.empty());
	}
}
