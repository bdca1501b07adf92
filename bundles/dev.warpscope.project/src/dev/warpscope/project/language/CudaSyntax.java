package dev.warpscope.project.language;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

import org.eclipse.cdt.core.parser.EndOfFileException;
import org.eclipse.cdt.core.parser.IGCCToken;
import org.eclipse.cdt.core.parser.IToken;

/**
 * Turns preprocessed CUDA into C++. A launch {@code k<<<g, b>>>(x)} becomes {@code k(x), (void) (g, b)}: the kernel is
 * resolved as in any call, and the names in the configuration stay in the tree at their true places, where Open
 * Declaration and Rename find them. The attributes that the toolkit's qualifiers expand to are dropped, because CUDA
 * allows them where CDT does not, as after the capture list of a lambda.
 */
final class CudaSyntax {
	private static final int BRACKET_LENGTH = 3;
	private static final Set<String> SPACES = Set.of("global", "device", "host", "shared", "constant", "managed");
	private static final int[] ATTRIBUTE = {IGCCToken.t__attribute__, IToken.tLPAREN, IToken.tLPAREN,
			IToken.tIDENTIFIER, IToken.tRPAREN, IToken.tRPAREN};
	private static final int ATTRIBUTE_NAME = 3;
	private static final char[] NO_INLINE = Qualifiers.NO_INLINE.toCharArray();

	/** The preprocessor's tokens. */
	interface Source {
		IToken next() throws EndOfFileException;
	}

	/** A launch whose arguments are passing through; they may hold further launches, in lambdas. */
	private record Launch(IToken start, List<IToken> configuration, int depth) {
	}

	private final Source source;
	private final boolean rewriteLaunches;
	private final List<IToken> ahead = new ArrayList<>();
	private final Deque<IToken> ready = new ArrayDeque<>();
	private final Deque<Launch> launches = new ArrayDeque<>();
	private EndOfFileException end;
	private int depth;
	private int previous;

	CudaSyntax(Source source, boolean rewriteLaunches) {
		this.source = source;
		this.rewriteLaunches = rewriteLaunches;
	}

	IToken next() throws EndOfFileException {
		while (ready.isEmpty()) {
			if (typeAt(0) == IToken.tEND_OF_INPUT) {
				EndOfFileException reached = end;
				end = null;
				throw reached;
			}
			if (!dropQualifier() && !(rewriteLaunches && startLaunch())) {
				pass(ahead.remove(0));
			}
		}
		return ready.remove();
	}

	private void pass(IToken token) {
		ready.add(new CudaToken(token));
		previous = token.getType();
		if (previous == IToken.tLPAREN) {
			depth++;
		} else if (previous == IToken.tRPAREN) {
			depth--;
			if (!launches.isEmpty() && launches.peek().depth() == depth) {
				finish(launches.pop(), token);
			}
		}
	}

	private boolean dropQualifier() {
		if (typeAt(0) == IToken.tIDENTIFIER && previous != IToken.tLPAREN && previous != IToken.tCOMMA
				&& Arrays.equals(NO_INLINE, ahead.get(0).getCharImage())) {
			ahead.remove(0);
			return true;
		}
		for (int i = 0; i < ATTRIBUTE.length; i++) {
			if (typeAt(i) != ATTRIBUTE[i]) {
				return false;
			}
		}
		boolean qualifier = SPACES.contains(ahead.get(ATTRIBUTE_NAME).getImage());
		if (qualifier) {
			ahead.subList(0, ATTRIBUTE.length).clear();
		}
		return qualifier;
	}

	/** Takes a whole configuration out of the stream. One that is not closed is left for the parser to report. */
	private boolean startLaunch() {
		if (typeAt(0) != IToken.tSHIFTL || previous == IToken.t_operator || typeAt(1) != IToken.tLT) {
			return false;
		}
		int nesting = 0;
		for (int i = 2; nesting >= 0; i++) {
			int type = typeAt(i);
			if (type == IToken.tCOMPLETION) {
				// Completion never reads on, so the configuration may as well be the arguments.
				ahead.set(0, new CudaToken(ahead.remove(0), IToken.tLPAREN, "("));
				return true;
			}
			if (isBarrier(type) || (type == IToken.tSEMI && nesting == 0)) {
				break;
			}
			if (nesting == 0 && type == IToken.tLPAREN && i > 2 + BRACKET_LENGTH && closes(i - BRACKET_LENGTH)) {
				launches.push(new Launch(ahead.get(0), List.copyOf(ahead.subList(2, i - BRACKET_LENGTH)), depth));
				ahead.subList(0, i).clear();
				return true;
			}
			nesting += nestingChange(type);
		}
		return false;
	}

	private void finish(Launch launch, IToken last) {
		IToken start = launch.start();
		ready.add(new CudaToken(start, IToken.tCOMMA, ","));
		ready.add(new CudaToken(start, IToken.t_static_cast, "static_cast"));
		ready.add(new CudaToken(start, IToken.tLT, "<"));
		ready.add(new CudaToken(start, IToken.t_void, "void"));
		ready.add(new CudaToken(start, IToken.tGT, ">"));
		ready.add(new CudaToken(start, IToken.tLPAREN, "("));
		launch.configuration().forEach(token -> ready.add(new CudaToken(token)));
		ready.add(new CudaToken(last));
	}

	private boolean closes(int from) {
		return IntStream.range(from, from + BRACKET_LENGTH).map(this::typeAt)
				.allMatch(type -> type == IToken.tGT || type == IToken.tGT_in_SHIFTR);
	}

	/** Nothing may be read past these: the parser steers the preprocessor at the edges of inactive code. */
	private static boolean isBarrier(int type) {
		return switch (type) {
		case IToken.tEND_OF_INPUT, IToken.tEOC, IToken.tINACTIVE_CODE_START, IToken.tINACTIVE_CODE_SEPARATOR,
				IToken.tINACTIVE_CODE_END -> true;
		default -> false;
		};
	}

	private static int nestingChange(int type) {
		return switch (type) {
		case IToken.tLPAREN, IToken.tLBRACKET, IToken.tLBRACE -> 1;
		case IToken.tRPAREN, IToken.tRBRACKET, IToken.tRBRACE -> -1;
		default -> 0;
		};
	}

	private int typeAt(int index) {
		while (ahead.size() <= index && end == null) {
			try {
				ahead.add(source.next());
			} catch (EndOfFileException e) {
				end = e;
			}
		}
		return index < ahead.size() ? ahead.get(index).getType() : IToken.tEND_OF_INPUT;
	}
}
