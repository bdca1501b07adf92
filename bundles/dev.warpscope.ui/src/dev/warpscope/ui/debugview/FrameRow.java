package dev.warpscope.ui.debugview;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.FrameRun;
import dev.warpscope.debug.service.CudaStack;
import dev.warpscope.debug.settings.Preferences;
import dev.warpscope.debug.stack.StackRow;

/**
 * A row of a stack in the Debug view.
 *
 * @param first what the row opens
 * @param run its frames: more than one where driver frames, launch stubs or the recorder's are folded
 */
record FrameRow(StackRow first, FrameRun run) {
	/** The rows of a stack. */
	static List<FrameRow> of(List<StackRow> stack) {
		List<Frame> frames = stack.stream().map(StackRow::frame).toList();
		List<FrameRow> rows = new ArrayList<>();
		int next = 0;
		for (FrameRun run : Preferences.Flag.RAW_FRAMES.isOn() ? FrameRun.unfolded(frames) : FrameRun.fold(frames)) {
			rows.add(new FrameRow(stack.get(next), run));
			next += run.frames().size();
		}
		return rows;
	}

	/** The index of the row to select for one of the debugger's frames; -1 if there is none. */
	static int indexToSelect(List<FrameRow> rows, int level) {
		List<StackRow> firsts = rows.stream().map(FrameRow::first).toList();
		return StackRow.preferred(rows.stream().filter(row -> row.run.contains(level)).map(FrameRow::first).toList())
				.map(firsts::indexOf).orElse(-1);
	}

	/** The row's text; empty where CDT's own will do. */
	Optional<String> text() {
		if (run.isLaunchStub() && !Preferences.Flag.RAW_FRAMES.isOn()) {
			return Optional.of(Messages.LAUNCH_STUB.text());
		}
		if (run.isRecorder() && !Preferences.Flag.RAW_FRAMES.isOn()) {
			return Optional.of(Messages.RECORDER.text());
		}
		if (run.frames().size() > 1) {
			return Optional.of(run.libraries().isEmpty() ? Messages.NAMELESS.text(run.frames().size())
					: Messages.NAMELESS_IN.text(run.frames().size(), String.join(", ", run.libraries())));
		}
		return switch (first.mark()) {
			case FAULTED -> Optional.of(Messages.ROW_FAULTED.text(place()));
			case RAN_ON -> Optional.of(Messages.ROW_RAN_ON.text(place()));
			case NONE -> first.inlined() ? Optional.of(Messages.ROW_INLINED.text(place())) : Optional.empty();
		};
	}

	private String place() {
		String function = CudaStack.label(first.frame().function());
		return first.frame().location().map(line -> Messages.ROW.text(function, line))
				.orElseGet(() -> Messages.ROW_WITHOUT_LINE.text(function));
	}
}
