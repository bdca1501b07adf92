package dev.warpscope.core.threads;

import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.UserCode;

/**
 * The function in whose frame expressions are evaluated, in threads whose stacks differ.
 *
 * @param function its name; empty for the kernel, which is the outermost frame
 * @param deeperCalls how many of its calls lie further in, where it is recursive
 */
public record FunctionScope(Optional<String> function, int deeperCalls) {
	/** The kernel's own frame. */
	public static final FunctionScope KERNEL = new FunctionScope(Optional.empty(), 0);

	/** The scope of one frame of a stack. */
	public static FunctionScope of(List<Frame> stack, int level) {
		if (level >= stack.size()) {
			return KERNEL;
		}
		String name = stack.get(level).function();
		return new FunctionScope(Optional.of(name),
				(int) stack.subList(0, level).stream().filter(frame -> frame.function().equals(name)).count());
	}

	/** The matching frame of another thread's stack. */
	public Optional<Frame> in(List<Frame> stack) {
		return function.map(name -> stack.stream().filter(frame -> frame.function().equals(name)).skip(deeperCalls))
				.orElseGet(() -> stack.stream().skip(Math.max(0, stack.size() - 1))).findFirst();
	}

	/** The function's name for a person. */
	public String label() {
		return function.map(UserCode::tidy).orElseGet(Messages.THE_KERNEL::text);
	}
}
