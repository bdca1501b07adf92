package dev.warpscope.ui.arrays;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import dev.warpscope.core.InputException;
import dev.warpscope.core.array.ArrayData;
import dev.warpscope.core.array.ArrayLayout;
import dev.warpscope.core.array.ArrayScan;
import dev.warpscope.core.array.NpyFile;
import dev.warpscope.core.array.Tolerance;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.debug.record.AllocationCheck;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.stack.KernelArguments;
import dev.warpscope.gdb.data.ArrayResolver;
import dev.warpscope.gdb.data.ArraySpec;
import dev.warpscope.gdb.data.FoundArray;
import dev.warpscope.gdb.data.Space;

/**
 * An array that has been found, with what it is compared with. None of its elements has been read yet.
 *
 * @param showsDifferences whether the user asked for the comparison that the scan makes
 * @param file the open file that the reference is in
 * @param notes what the user should know of the array and the comparison
 */
record OpenArray(ArraySpec spec, FoundArray found, ArrayScan scan, boolean showsDifferences, Optional<NpyFile> file,
		List<String> notes) implements Worker.Resource {
	/** Finds the array and its reference. If only the reference fails, the array is still shown. This blocks. */
	static OpenArray open(ArrayResolver resolver, ArrayRequest request, KernelArguments arguments,
			Copies.Earlier earlier) throws InputException, IOException {
		FoundArray found = resolver.find(forDebugger(request.spec(), arguments));
		Optional<ArrayData> before = earlier.lastStop().filter(copy -> copy.isOf(request.spec(), found))
				.map(copy -> copy.snapshot().data());
		if (request.comparison().kind() == Comparison.Kind.NOTHING) {
			return new OpenArray(request.spec(), found, new ArrayScan(found.data(), before, Tolerance.EXACT), false,
					Optional.empty(), found.notes());
		}
		Optional<NpyFile> file = Optional.empty();
		try {
			Comparison comparison = request.comparison();
			Tolerance tolerance = Tolerance.parse(comparison.absolute(), comparison.relative());
			if (comparison.kind().needsTarget() && comparison.target().isBlank()) {
				throw new InputException(Messages.NO_TARGET.text());
			} else if (comparison.kind() == Comparison.Kind.NPY_FILE) {
				file = Optional.of(NpyFile.open(pathOf(comparison.target())));
			}
			ArrayLayout layout = found.data().layout();
			ArrayData reference = switch (comparison.kind()) {
				case NOTHING, LAST_STOP -> before.orElseThrow(() -> refusal(Messages.NO_EARLIER_STOP));
				case SNAPSHOT -> earlier.kept().orElseThrow(() -> refusal(Messages.NO_SNAPSHOT)).snapshot().data()
						.shapedLike(layout, Messages.THE_SNAPSHOT.text());
				case OTHER_ARRAY -> resolver.findLike(forDebugger(ArraySpec.of(comparison.target()), arguments),
						found);
				case NPY_FILE -> file.orElseThrow().data().shapedLike(layout, comparison.target());
			};
			return new OpenArray(request.spec(), found, new ArrayScan(found.data(), Optional.of(reference), tolerance),
					true, file, found.notes());
		} catch (InputException e) {
			file.ifPresent(NpyFile::close);
			List<String> notes = new ArrayList<>(found.notes());
			notes.add(Messages.NOT_COMPARED.text(e.getMessage()));
			return new OpenArray(request.spec(), found, new ArrayScan(found.data()), false, Optional.empty(), notes);
		}
	}

	/** The same with what a session's record knows against its place or its shape. This blocks. */
	OpenArray checkedAgainstRecord(CudaSession session) {
		if (found.owner().isPresent() || found.space() == Space.CONSTANT) {
			return this;
		}
		// A length that was only guessed is nobody's mistake.
		long bytes = found.sized() || !spec.shape().isEmpty() ? layout().span() : 1;
		List<String> all = new ArrayList<>(notes);
		AllocationCheck.problem(session, found.data().address(), bytes).ifPresent(all::add);
		return new OpenArray(spec, found, scan, showsDifferences, file, all);
	}

	ArrayLayout layout() {
		return found.data().layout();
	}

	/** Its shape, its type and its place, in words. */
	String describe() {
		String memory = found.space().label();
		if (found.owner().isPresent()) {
			GpuThreadId owner = found.owner().get();
			Messages whose = found.space() == Space.SHARED ? Messages.OF_BLOCK : Messages.OF_THREAD;
			memory = whose.text(memory, owner.block(), owner.thread());
		}
		return Messages.WHERE.text(layout().shapeText(), layout().type(), memory, found.function());
	}

	@Override
	public void close() {
		file.ifPresent(NpyFile::close);
	}

	/** Puts in what stands for the arguments of a kernel without debug information. */
	static ArraySpec forDebugger(ArraySpec spec, KernelArguments arguments) {
		// By its number, an argument keeps an element type that the debugger does not know, such as __half.
		String expression = arguments.named(spec.expression()).filter(argument -> argument.pointer().isPresent())
				.map(argument -> "argument " + (arguments.usable().indexOf(argument) % arguments.listed().size() + 1))
				.orElseGet(() -> arguments.toDebugger(spec.expression()));
		return new ArraySpec(expression, spec.member(), spec.type(), arguments.toDebugger(spec.shape()),
				arguments.toDebugger(spec.strides()), arguments.toDebugger(spec.pitch()));
	}

	private static InputException refusal(Messages why) {
		return new InputException(why.text());
	}

	private static Path pathOf(String typed) throws InputException {
		try {
			Path path = Path.of(typed.strip());
			if (path.isAbsolute()) {
				return path;
			}
		} catch (InvalidPathException e) {
			throw new InputException(Messages.BAD_PATH.text(typed), e);
		}
		throw new InputException(Messages.BAD_PATH.text(typed));
	}
}
