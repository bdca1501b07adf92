package dev.warpscope.debug.diagnosis;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

import dev.warpscope.analysis.collect.FaultCollector;
import dev.warpscope.analysis.collect.SourceFiles;
import dev.warpscope.analysis.evidence.Evidence;
import dev.warpscope.analysis.explain.DumpAnalysis;
import dev.warpscope.analysis.rules.Diagnosis;
import dev.warpscope.binary.cubin.CubinFile;
import dev.warpscope.binary.dump.DumpTarget;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.process.Waiting;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.debug.record.SessionRecord;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.settings.SourceFolders;
import dev.warpscope.gdb.mi.Debugger;
import dev.warpscope.gdb.target.MiTarget;

/** Diagnoses a dump that is read directly: at once, and again when the debugger can add the names of variables. */
final class DumpDiagnosis {
	private static final int STACK_LIMIT = 256;

	private final CudaSession session;
	private final DumpTarget dump;
	private final CompletableFuture<List<Finding>> first;

	/** Starts the first diagnosis, and posts its findings. */
	DumpDiagnosis(CudaSession session, DumpTarget dump) {
		this.session = session;
		this.dump = dump;
		first = SessionDiagnosis.inJob(session, cancelled -> {
			List<Finding> findings = judge(DumpAnalysis.evidence(dump, Optional.empty(), sources()), cancelled);
			if (!findings.isEmpty()) {
				session.post(findings);
			}
			return findings;
		});
		session.noteDiagnosis(first);
	}

	/** The findings that need no debugger. It fails where the dump turns out to be damaged. */
	CompletableFuture<List<Finding>> first() {
		return first;
	}

	/** Puts what the debugger adds to a fault in the place of the first findings. If it crashes, those stay. */
	void refine(Stop stop, List<Finding> earlier) {
		Debugger debugger = session.debugger();
		SessionDiagnosis.inJob(session, cancelled -> {
			GpuTarget opened = new MiTarget(debugger, stop, CubinFile::read, cancelled);
			List<Finding> findings = judge(new FaultCollector(dump, opened.variables(), sources()).collect(),
					cancelled);
			// Drawing the finding again would hold up the stack and the variables, which are not yet in sight.
			if (!findings.isEmpty() && !findings.equals(earlier)
					&& Waiting.untilDone(debugger.afterHeadStart(), cancelled)) {
				session.repost(earlier, findings);
			}
			return findings;
		});
	}

	private SourceFiles sources() {
		return SourceFolders.of(session.launch().getLaunchConfiguration());
	}

	private List<Finding> judge(List<? extends Evidence> evidence, BooleanSupplier cancelled) {
		List<Finding> findings = SessionRecord.addTo(Diagnosis.of(evidence), session, cancelled);
		return findings.stream().map(finding -> finding.withFixes(finding.fixes().stream()
				.map(fix -> fix instanceof Fix.GoTo go ? new Fix.GoTo(go.label(), inDebugger(go.frame())) : fix)
				.toList())).toList();
	}

	/** The dump's stacks count every inlined call. Without {@code -G} the debugger's do not. */
	private FrameRef inDebugger(FrameRef frame) {
		if (!(frame.thread() instanceof GpuThreadId thread)) {
			return frame;
		}
		List<Frame> stack = dump.stack(thread, STACK_LIMIT);
		int level = 0;
		int next = 0;
		while (next < stack.size()) {
			// The line of a call is that of the instruction before the one that it returns to.
			long instruction = stack.get(next).address() - (next == 0 ? 0 : 1);
			int calls = dump.code().framesAt(instruction).size();
			boolean listed = dump.code().hasVariables(instruction);
			if (frame.level() < next + calls) {
				return thread.frame(listed ? level + frame.level() - next : level);
			}
			level += listed ? calls : 1;
			next += calls;
		}
		return frame;
	}
}
