package dev.warpscope.analysis.collect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

import dev.warpscope.analysis.evidence.LaunchFacts;
import dev.warpscope.analysis.formula.ArgumentText;
import dev.warpscope.analysis.formula.CppType;
import dev.warpscope.analysis.library.Producer;
import dev.warpscope.core.finding.KernelArgument;
import dev.warpscope.core.finding.KernelName;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.KernelNames;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.Launch;
import dev.warpscope.core.target.Parameter;
import dev.warpscope.core.target.SourceVariables;
import dev.warpscope.core.target.Variable;
import dev.warpscope.core.target.Warp;

/**
 * Reads the arguments of launches. It needs no debug information.
 *
 * @param variables gives the names where the kernel was built with {@code -G}
 * @param sources gives them otherwise, where a file matches what was compiled
 */
public record LaunchArguments(GpuTarget target, Optional<SourceVariables> variables, SourceFiles sources) {
	private static final int STACK_LIMIT = 64;

	/** The arguments of the launch that a resident thread belongs to. */
	public List<KernelArgument> of(Kernel kernel, GpuThreadId thread) {
		return target.warpOf(thread).map(warp -> of(kernel, warp, names(kernel, thread))).orElse(List.of());
	}

	public KernelName nameOf(Kernel kernel) {
		String signature = target.launch(kernel).signature();
		return new KernelName(KernelNames.brief(signature), signature);
	}

	/** What findings say of a launch, with the text of some lines. */
	LaunchFacts facts(Kernel kernel, Warp warp, List<String> names, List<SourceLocation> lines) {
		Launch launch = target.launch(kernel);
		return new LaunchFacts(nameOf(kernel), of(kernel, warp, names), launch.fromGraph(),
				sources.quote(target.code(), launch.entry(), lines));
	}

	/** The names of all parameters, or none. */
	List<String> names(Kernel kernel, GpuThreadId thread) {
		Launch launch = target.launch(kernel);
		List<Frame> stack = variables.isPresent() ? target.stack(thread, STACK_LIMIT) : List.of();
		if (!stack.isEmpty() && stack.size() < STACK_LIMIT) {
			List<String> names = variables.get().inFrame(thread.frame(stack.size() - 1)).stream()
					.filter(Variable::isArgument).map(Variable::name).toList();
			if (names.size() == launch.parameters().size()) {
				return names;
			}
		}
		List<Frame> entry = target.code().framesAt(launch.entry());
		Optional<SourceLocation> start = entry.isEmpty() ? Optional.empty() : entry.get(entry.size() - 1).location();
		String function = KernelNames.brief(launch.signature()).replaceAll("<.*", "").replaceAll(".*::", "");
		Optional<SourceFiles.Text> text = start.flatMap(line -> sources.of(target.code(), launch.entry(), line));
		if (text.isEmpty()) {
			return List.of();
		}
		if (Producer.of(launch.signature(), entry) == Producer.TRITON) {
			return tritonNames(text.get(), function, launch.parameters(), target.warpOf(thread).orElseThrow());
		}
		return Declarations.parameterNames(text.get().lines(), function, start.get().line(), launch.parameters());
	}

	/** The members of the arguments that are structs, by offset in bank 0, where the kernel's source defines them. */
	Map<Long, String> members(Kernel kernel) {
		Launch launch = target.launch(kernel);
		List<Parameter> structs = launch.parameters().stream()
				.filter(parameter -> parameter.type().filter(type -> !new CppType(type).isScalar()).isPresent())
				.toList();
		List<Frame> entry = structs.isEmpty() ? List.of() : target.code().framesAt(launch.entry());
		Optional<StructLayout> source = entry.isEmpty() ? Optional.empty() : entry.get(entry.size() - 1).location()
				.flatMap(line -> sources.of(target.code(), launch.entry(), line))
				.map(text -> new StructLayout(text.lines()));
		Map<Long, String> members = new HashMap<>();
		for (Parameter parameter : source.isPresent() ? structs : List.<Parameter>of()) {
			source.get().members(parameter.type().orElseThrow(), parameter.size())
					.forEach((offset, member) -> members.put((long) parameter.bankOffset() + offset, member));
		}
		return members;
	}

	/** Triton's own parameters are up to two pointers to scratch memory, which most kernels have none of. */
	private static List<String> tritonNames(SourceFiles.Text text, String function, List<Parameter> parameters,
			Warp warp) {
		int passed = parameters.size();
		while (passed > Math.max(0, parameters.size() - 2) && parameters.get(passed - 1).size() == Long.BYTES
				&& bits(warp, parameters.get(passed - 1)).equals(OptionalLong.of(0))) {
			passed--;
		}
		List<String> names = new ArrayList<>(Declarations.tritonParameterNames(text.lines(), function, passed));
		if (!names.isEmpty()) {
			names.addAll(Collections.nCopies(parameters.size() - passed, ""));
		}
		return names;
	}

	private List<KernelArgument> of(Kernel kernel, Warp warp, List<String> names) {
		List<KernelArgument> arguments = new ArrayList<>();
		for (Parameter parameter : target.launch(kernel).parameters()) {
			Optional<String> name = names.isEmpty() ? Optional.empty() : Optional.of(names.get(parameter.number() - 1));
			OptionalLong bits = bits(warp, parameter);
			Optional<CppType> type = parameter.type().map(CppType::new);
			boolean mayPoint = bits.isPresent() && ArgumentText.mayPoint(parameter.size(), type);
			arguments.add(new KernelArgument(parameter.number(), name.filter(text -> !text.isEmpty()), parameter.type(),
					text(warp, parameter, type),
					mayPoint ? target.memory().regionAt(bits.getAsLong()) : Optional.empty()));
		}
		return arguments;
	}

	/** The bits of a parameter of up to 8 bytes. */
	static OptionalLong bits(Warp warp, Parameter parameter) {
		int offset = parameter.bankOffset();
		OptionalLong low = warp.constant(0, offset & -Integer.BYTES);
		if (parameter.size() > Long.BYTES || parameter.size() <= 0 || low.isEmpty()) {
			return OptionalLong.empty();
		}
		long high = parameter.size() > Integer.BYTES ? warp.constant(0, offset + Integer.BYTES).orElse(0) : 0;
		int unused = Long.SIZE - parameter.size() * Byte.SIZE;
		long both = high << Integer.SIZE | low.getAsLong();
		return OptionalLong.of(both >>> offset % Integer.BYTES * Byte.SIZE << unused >>> unused);
	}

	private static String text(Warp warp, Parameter parameter, Optional<CppType> type) {
		int skipped = parameter.bankOffset() % Integer.BYTES;
		int end = skipped + Math.min(parameter.size(), ArgumentText.SHOWN_BYTES);
		ByteBuffer words = ByteBuffer.allocate(Math.max(0, end) + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
		while (words.position() < end) {
			OptionalLong word = warp.constant(0, (long) parameter.bankOffset() - skipped + words.position());
			if (word.isEmpty()) {
				return ArgumentText.UNKNOWN;
			}
			words.putInt((int) word.getAsLong());
		}
		return parameter.size() <= 0 ? ArgumentText.UNKNOWN
				: ArgumentText.of(words.position(skipped).slice(), parameter.size(), type);
	}
}
