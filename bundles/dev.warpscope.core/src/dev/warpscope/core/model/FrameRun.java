package dev.warpscope.core.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Neighbouring frames that make one row of a stack: a single frame, or a run that says nothing frame by frame. */
public record FrameRun(List<Frame> frames) {
	/** The names that are left in a statically linked CUDA runtime. */
	private static final Pattern SCRAMBLED = Pattern.compile("__cudart\\d+|libcudart_static_\\p{XDigit}+");

	/** Copies the frames. */
	public FrameRun {
		frames = List.copyOf(frames);
	}

	/** Folds each run of frames without a name, of kernel launch stubs, or of the recorder's frames into one row. */
	public static List<FrameRun> fold(List<Frame> stack) {
		List<FrameRun> rows = new ArrayList<>();
		int start = 0;
		for (int end = 1; end <= stack.size(); end++) {
			if (end == stack.size() || !belongTogether(stack.get(end - 1), stack.get(end))) {
				rows.add(new FrameRun(stack.subList(start, end)));
				start = end;
			}
		}
		return rows;
	}

	/** Every frame in a row of its own. */
	public static List<FrameRun> unfolded(List<Frame> stack) {
		return stack.stream().map(frame -> new FrameRun(List.of(frame))).toList();
	}

	public Frame first() {
		return frames.get(0);
	}

	public boolean contains(int level) {
		return level >= first().level() && level < first().level() + frames.size();
	}

	/** Whether these are the frames that nvcc generated for a kernel launch. */
	public boolean isLaunchStub() {
		return UserCode.isLaunchStub(first());
	}

	/** Whether these are the frames of Warpscope's own recorder. */
	public boolean isRecorder() {
		return UserCode.isRecorder(first());
	}

	/** The file names of the libraries that the frames lie in, innermost first. */
	public List<String> libraries() {
		return frames.stream().map(frame -> frame.library().orElse(null)).filter(Objects::nonNull)
				.map(path -> path.substring(path.lastIndexOf('/') + 1)).distinct().toList();
	}

	private static boolean belongTogether(Frame inner, Frame outer) {
		if (UserCode.isRecorder(inner) || UserCode.isRecorder(outer)) {
			return UserCode.isRecorder(inner) && UserCode.isRecorder(outer);
		}
		return isNameless(inner) && isNameless(outer) || UserCode.isLaunchStub(inner) && UserCode.isLaunchStub(outer);
	}

	private static boolean isNameless(Frame frame) {
		return Frame.UNKNOWN.equals(frame.function()) || SCRAMBLED.matcher(frame.function()).matches();
	}
}
