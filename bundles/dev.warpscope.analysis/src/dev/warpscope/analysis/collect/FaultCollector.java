package dev.warpscope.analysis.collect;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

import dev.warpscope.analysis.evidence.Clue;
import dev.warpscope.analysis.evidence.Culprit;
import dev.warpscope.analysis.evidence.Evidence;
import dev.warpscope.analysis.evidence.Examination;
import dev.warpscope.analysis.evidence.GpuFault;
import dev.warpscope.analysis.evidence.HiddenValues;
import dev.warpscope.analysis.formula.Formulas;
import dev.warpscope.analysis.formula.Symbols;
import dev.warpscope.analysis.sass.Program;
import dev.warpscope.analysis.sass.StoppedWarp;
import dev.warpscope.analysis.sass.WarpThread;
import dev.warpscope.core.finding.FaultSite;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.GpuException;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.UserCode;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.Lane;
import dev.warpscope.core.target.SourceVariables;
import dev.warpscope.core.target.Variable;
import dev.warpscope.core.target.Warp;

/** Gathers the evidence of GPU faults, from a live stop or a dump alike. */
public final class FaultCollector {
	static final int STACK_LIMIT = 64;
	/** Where the registers of one warp no longer tell, those of another may. A live debugger is slow to read them. */
	private static final int TRIED_WARPS = 4;
	private static final int FAULT_LIMIT = 8;

	private final GpuTarget target;
	private final Optional<SourceVariables> variables;
	private final LaunchArguments arguments;
	private final Program program;

	/** The warps of one launch that have the same exception count as one fault. */
	private record Kind(int kernel, GpuException exception) {
	}

	private record Attempt(FaultScene scene, List<String> names, Verdict verdict) {
	}

	/** The variables may come from another target than the rest, as they do for a dump that is read directly. */
	public FaultCollector(GpuTarget target, Optional<SourceVariables> variables, SourceFiles sources) {
		this.target = target;
		this.variables = variables;
		arguments = new LaunchArguments(target, variables, sources);
		program = new Program(target.code());
	}

	/** The faults, and with variables what hides values there; empty if no warp has faulted. */
	public List<Evidence> collect() {
		Map<Kind, List<Warp>> kinds = new LinkedHashMap<>();
		for (Warp warp : target.faultedWarps()) {
			Kind kind = new Kind(leader(warp).thread().kernel(), warp.exception().orElse(GpuException.UNKNOWN));
			kinds.computeIfAbsent(kind, any -> new ArrayList<>()).add(warp);
		}
		List<Evidence> evidence = new ArrayList<>();
		kinds.keySet().stream().limit(FAULT_LIMIT).forEach(kind -> target.kernel(kind.kernel())
				.ifPresent(kernel -> evidence.addAll(collect(kernel, kinds.get(kind)))));
		return evidence;
	}

	private List<Evidence> collect(Kernel kernel, List<Warp> marked) {
		List<String> names = arguments.names(kernel, leader(marked.get(0)).thread());
		Attempt best = examine(kernel, marked.get(0), names);
		int tries = Math.min(marked.size(), target.isLive() ? 2 : TRIED_WARPS);
		for (int i = 1; i < tries && best.verdict.guilty().isEmpty() && best.verdict.path().isPresent(); i++) {
			Attempt other = examine(kernel, marked.get(i), names);
			best = other.verdict.guilty().isEmpty() ? best : other;
		}
		GpuFault fault = describe(best, marked);
		List<Evidence> evidence = new ArrayList<>(List.of(fault));
		hiddenValues(leader(best.scene.warp().warp()).thread(), fault).ifPresent(evidence::add);
		return evidence;
	}

	private Attempt examine(Kernel kernel, Warp warp, List<String> names) {
		StoppedWarp stopped = new StoppedWarp(target, program, kernel, warp);
		GpuException exception = TrapCollector.exceptionOf(stopped, leader(warp));
		FaultScene scene = new FaultScene(stopped, exception, target.stack(leader(warp).thread(), STACK_LIMIT),
				variables, new Formulas(stopped, new Symbols(stopped, names, arguments.members(kernel))));
		Verdict verdict;
		if (exception == GpuException.ASSERT) {
			verdict = new TrapCollector(scene).assertion();
		} else if (exception == GpuException.TRAP) {
			verdict = new TrapCollector(scene).trap();
		} else if (program.at(leader(warp).pc()).isEmpty()) {
			verdict = new VariableSurvey(scene).collect();
		} else {
			verdict = new FaultSearch(scene).collect();
		}
		return new Attempt(scene, names, verdict);
	}

	private GpuFault describe(Attempt attempt, List<Warp> marked) {
		FaultScene scene = attempt.scene;
		Verdict verdict = attempt.verdict;
		Warp warp = scene.warp().warp();
		Kernel kernel = scene.warp().kernel();
		FaultLines lines = FaultLines.of(scene, verdict);
		long pc = leader(warp).pc();
		long alongside = target.warpsAt(kernel, pc) - marked.stream().filter(one -> leader(one).pc() == pc).count();
		OptionalLong instruction = verdict.path().map(path -> OptionalLong.of(path.instruction()))
				.orElse(warp.errorPc());
		List<SourceLocation> quoted = Stream.concat(lines.marked().stream(),
				scene.stack().stream().filter(UserCode::isUser).flatMap(frame -> frame.location().stream())).toList();
		long entry = scene.warp().launch().entry();
		Examination examination = new Examination(arguments.facts(kernel, warp, attempt.names, quoted),
				instruction.stream().mapToObj(at -> new FaultSite(at, verdict.contributors())).findFirst(),
				lines.inlined(), marked.size(), Math.max(0, alongside),
				program.at(entry).isPresent(), target.code().hasVariables(entry), verdict.clue());
		String detail = warp.exceptionDetail();
		if (scene.exception() == GpuException.ASSERT) {
			detail = verdict.clue().orElse(null) instanceof Clue.Assertion known ? known.failed().condition() : "";
		}
		return new GpuFault(GpuFault.Witness.DEBUGGER, scene.exception(), detail, lines.marked(), scene.stack(),
				Optional.of(kernel), culprit(scene, verdict.guilty()), verdict.access(), Optional.of(examination));
	}

	private static Culprit culprit(FaultScene scene, List<WarpThread> guilty) {
		GpuThreadId leader = leader(scene.warp().warp()).thread();
		if (guilty.isEmpty()) {
			return new Culprit(scene.exception().namesBlock() ? Optional.of(leader.block()) : Optional.empty(),
					scene.exception().namesThread() ? Optional.of(leader.thread()) : Optional.empty(), 0,
					Optional.of(leader));
		}
		WarpThread first = guilty.get(0);
		return new Culprit(Optional.of(first.id().block()), Optional.of(first.id().thread()), guilty.size() - 1,
				first.lane().map(Lane::thread));
	}

	private Optional<Evidence> hiddenValues(GpuThreadId leader, GpuFault fault) {
		Optional<Frame> frame = UserCode.firstUserFrame(fault.stack());
		if (variables.isEmpty() || frame.isEmpty()) {
			return Optional.empty();
		}
		int level = frame.get().level();
		List<Variable> all = variables.get().inFrame(fault.culprit().resident().orElse(leader).frame(level));
		List<String> missing = all.stream().filter(variable -> !variable.hasValue()).map(Variable::name).toList();
		return Optional.of(new HiddenValues(frame.get(), missing, !all.isEmpty(), fault.stack().subList(0, level)
				.stream().filter(callee -> callee.location().isEmpty() && !Frame.UNKNOWN.equals(callee.function()))
				.map(Frame::function).findFirst()));
	}

	/** The lane that a debugger would show: the first that is active and marked, or else the first that is active. */
	private static Lane leader(Warp warp) {
		List<Lane> active = warp.lanes().stream().filter(Lane::isActive).toList();
		return active.stream().filter(lane -> lane.exception().isPresent()).findFirst()
				.orElse(active.isEmpty() ? warp.lanes().get(0) : active.get(0));
	}
}
