package dev.warpscope.gdb.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

import dev.warpscope.core.InputException;
import dev.warpscope.core.array.ArrayData;
import dev.warpscope.core.array.ArrayLayout;
import dev.warpscope.core.array.ByteSource;
import dev.warpscope.core.array.ElementType;
import dev.warpscope.core.array.MappedBytes;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.core.array.PointerArgument;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.KernelNames;
import dev.warpscope.core.model.Stop;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.core.model.UserCode;
import dev.warpscope.core.target.Cubin;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.TargetLostException;
import dev.warpscope.core.target.Warp;
import dev.warpscope.core.threads.Expressions;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.gdb.mi.Queries;
import dev.warpscope.gdb.target.MiTarget;

/**
 * Finds the array that a user has described, at one stop.
 *
 * @param selected the frame that the user is looking at
 * @param images reads a module, to learn where a kernel's arguments are
 * @param exchange a private folder that the debugger can write to, for large reads
 * @param dump the memory of a dump that is read directly. That is faster, and cuda-gdb finds no managed memory in one.
 */
public record ArrayResolver(FrameReader selected, Stop stop, Cubin.Reader images, Optional<Path> exchange,
		Optional<MappedBytes> dump) {
	private static final int DEEPEST_STACK = 64;
	private static final Pattern NAME = Pattern.compile("(?<![\\w.>$])[A-Za-z_]\\w*");

	/** A frame, with its thread's stack. */
	private record Scope(FrameReader reader, List<Frame> stack) {
		String function() {
			int level = reader.frame().level();
			return level < stack.size() ? KernelNames.brief(stack.get(level).function()) : Frame.UNKNOWN;
		}
	}

	/** The array. A name that the selected frame lacks is looked for in its callers, and then on the host. */
	public FoundArray find(ArraySpec spec) throws InputException, IOException {
		for (String expression : spec.expressions().isEmpty() ? List.of("") : spec.expressions()) {
			Optional<String> problem = Expressions.problem(expression);
			if (problem.isPresent()) {
				throw new InputException(problem.get());
			}
		}
		Scope scope = scopeOf(spec);
		Optional<String> shadow = new ShadowVariables().firstIn(scope.reader(), String.join(" ", spec.expressions()));
		if (shadow.isPresent()) {
			throw new InputException(Messages.SHADOW.text(shadow.get()));
		}
		TypedMemory typed = spec.argument().isPresent() ? argument(spec, scope.reader())
				: TypedMemory.of(scope.reader(), spec.expression());
		LayoutBuilder builder = new LayoutBuilder(scope.reader(), spec, typed);
		ArrayLayout layout = builder.build();
		Memories memories = new Memories(scope.reader(), hostFrame(), exchange, dump);
		Memories.Memory memory = memories.at(typed.address(), typed.space());
		if (memory.space() == Space.GLOBAL && typed.space().equals(Optional.of(Space.GENERIC))
				&& dump.filter(global -> global.has(typed.address())).isEmpty()) {
			memory = memories.throughWindow(spec.expression(), typed.address()).orElse(memory);
		}
		long address = typed.address() + builder.member().map(Member::offset).orElse(0L);
		ByteSource bytes = memory.bytes();
		if (typed.bytes().isPresent()) {
			bytes = bytes.upTo(typed.address() + typed.bytes().getAsLong());
		}
		ArrayData data = new ArrayData(bytes, address, layout);
		List<String> notes = new ArrayList<>();
		unreliability(spec, scope).ifPresent(notes::add);
		notes.addAll(builder.notes());
		overreach(spec, typed, data).ifPresent(notes::add);
		if (memory.space() == Space.HOST && scope.reader().isOnGpu()) {
			notes.add(Messages.HOST_MEMORY_IN_KERNEL.text());
		}
		return new FoundArray(data, memory.space(), owner(memory.space(), scope.reader()), scope.function(),
				typed.members(), builder.member(), typed.bytes().isPresent(), notes);
	}

	/**
	 * An array to compare another with. Unless a shape is given for it, it is taken to have that array's, without gaps:
	 * a host's copy is usually a flat vector or a pointer.
	 */
	public ArrayData findLike(ArraySpec spec, FoundArray model) throws InputException, IOException {
		ArrayLayout wanted = model.data().layout();
		if (!spec.shape().isEmpty()) {
			return find(spec).data().shapedLike(wanted, spec.expression());
		}
		ArraySpec alike = new ArraySpec(spec.expression(),
				spec.member().isEmpty() ? model.member().map(Member::path).orElse("") : spec.member(), spec.type(), "",
				"", "");
		FoundArray natural = find(alike);
		ArrayLayout own = natural.data().layout();
		if (natural.sized() && own.rank() > 1) {
			return natural.data().shapedLike(wanted, spec.expression());
		} else if (natural.sized() && own.count() != wanted.count()) {
			throw new InputException(Messages.OTHER_COUNT.text(spec.expression(), NumberText.count(own.count()),
					wanted.shapeText(), NumberText.count(wanted.count())));
		}
		boolean untyped = natural.notes().contains(Messages.TYPE_UNKNOWN.text());
		ElementType type = untyped ? wanted.type() : own.type();
		long step = untyped ? type.size() : own.strides().get(own.rank() - 1);
		return new ArrayData(natural.data().source(), natural.data().address(),
				ArrayLayout.of(type, wanted.shape(), ArrayLayout.stridesOf(wanted.shape(), step)));
	}

	private Optional<FrameRef> hostFrame() {
		if (!selected.isOnGpu()) {
			return Optional.of(selected.frame());
		}
		return stop.reason() == Stop.Reason.DUMP ? Optional.empty() : stop.host().map(thread -> thread.frame(0));
	}

	private Scope scopeOf(ArraySpec spec) {
		ThreadRef thread = selected.frame().thread();
		if (spec.argument().isPresent()) {
			ThreadRef gpu = selected.isOnGpu() ? thread : stop.thread().orElse(thread);
			List<Frame> stack = stackOf(gpu);
			return new Scope(selected.in(gpu.frame(Math.max(0, stack.size() - 1))), stack);
		}
		Scope own = new Scope(selected, stackOf(thread));
		if (selected.typeIfAny(spec.expression()).isPresent()) {
			return own;
		}
		return search(spec, thread, own.stack(), selected.frame().level() + 1)
				.or(() -> hostFrame().filter(host -> selected.isOnGpu())
						.flatMap(host -> search(spec, host.thread(), stackOf(host.thread()), 0)))
				.orElse(own);
	}

	private Optional<Scope> search(ArraySpec spec, ThreadRef thread, List<Frame> stack, int firstLevel) {
		return stack.stream().filter(frame -> frame.level() >= firstLevel && frame.location().isPresent())
				.map(frame -> selected.in(thread.frame(frame.level())))
				.filter(reader -> reader.typeIfAny(spec.expression()).isPresent()).findFirst()
				.map(reader -> new Scope(reader, stack));
	}

	private List<Frame> stackOf(ThreadRef thread) {
		return selected.await(new Queries(selected.debugger()).frames(thread, DEEPEST_STACK)).orElse(List.of());
	}

	private TypedMemory argument(ArraySpec spec, FrameReader reader) throws InputException {
		InputException noKernel = new InputException(Messages.NO_KERNEL.text(spec.expression()));
		if (!(reader.frame().thread() instanceof GpuThreadId thread)) {
			throw noKernel;
		}
		try {
			GpuTarget target = new MiTarget(reader.debugger(), stop, images, reader.cancelled());
			Kernel kernel = target.kernel(thread.kernel()).orElseThrow(() -> noKernel);
			Warp warp = target.warpOf(thread).orElseThrow(() -> noKernel);
			PointerArgument argument = PointerArgument.read(target, kernel, warp, spec.argument().getAsInt());
			return TypedMemory.at(argument.address(), argument.element());
		} catch (TargetLostException e) {
			throw new DebuggerException(DebuggerException.Kind.STALE, e.getMessage());
		}
	}

	private static Optional<GpuThreadId> owner(Space space, FrameReader reader) {
		boolean own = space == Space.SHARED || space == Space.LOCAL || space == Space.GENERIC;
		return own && reader.frame().thread() instanceof GpuThreadId thread ? Optional.of(thread) : Optional.empty();
	}

	private static Optional<String> unreliability(ArraySpec spec, Scope scope) {
		Optional<String> callee = UserCode.calleeWithoutUnwindInfo(scope.stack(), scope.reader().frame().level());
		if (callee.isEmpty() || !scope.reader().isOnGpu()) {
			return Optional.empty();
		}
		return NAME.matcher(String.join(" ", spec.expressions())).results().map(MatchResult::group)
				.filter(name -> scope.reader().typeIfAny(name).filter(TypeName::isInRegister).isPresent()).findFirst()
				.map(name -> Messages.UNRELIABLE.text(name, callee.get()));
	}

	/** Says if the shape goes past the object, or past the memory. */
	private static Optional<String> overreach(ArraySpec spec, TypedMemory typed, ArrayData data) throws IOException {
		long needed = data.address() - typed.address() + data.layout().span();
		if (typed.bytes().isPresent() && needed > typed.bytes().getAsLong()) {
			return Optional.of(Messages.LARGER_THAN_OBJECT.text(NumberText.count(needed), spec.expression(),
					NumberText.count(typed.bytes().getAsLong())));
		}
		byte[] probe = new byte[1];
		if (!data.source().read(data.address(), probe, 1).isEmpty()) {
			return Optional.of(Messages.NO_MEMORY.text("0x" + Long.toHexString(data.address())));
		}
		boolean guessed = spec.shape().isEmpty() && typed.bytes().isEmpty();
		if (!guessed && !data.source().read(data.address() + data.layout().span() - 1, probe, 1).isEmpty()) {
			return Optional.of(Messages.END_UNREADABLE.text());
		}
		return Optional.empty();
	}
}
