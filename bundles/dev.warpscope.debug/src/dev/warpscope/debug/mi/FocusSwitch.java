package dev.warpscope.debug.mi;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuFocus;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HardwareSlot;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.model.ThreadRef;

/** The commands that put cuda-gdb's focus on a frame. GPU threads cannot be named with {@code --thread}. */
public final class FocusSwitch {
	/** Asks where the focus is. Coordinates that are not named here would come back as {@code invalid}. */
	public static final MiCommand QUERY = MiCommand.of("-cuda-focus-query", "device", "sm", "warp", "lane", "kernel",
			"grid", "block", "thread");

	private FocusSwitch() {
	}

	/** The switch, then the choice of frame. A switch to where the focus already is keeps the old frame selected. */
	public static List<MiCommand> to(FrameRef frame) {
		return List.of(to(frame.thread()), MiCommand.of("-stack-select-frame", frame.level()));
	}

	/** The switch alone. */
	public static MiCommand to(ThreadRef thread) {
		if (thread instanceof HostThreadId host) {
			return MiCommand.of("-thread-select", host.number());
		}
		return new MiCommand("-cuda-focus-switch", coordinates(thread));
	}

	/** Whether the reply to a switch names the thread asked for: cuda-gdb may settle for the nearest live one. */
	public static boolean reached(ThreadRef thread, MiFields reply) {
		return thread instanceof HostThreadId
				|| focus(reply).filter(at -> at.thread().equals(thread) || at.slot().equals(thread)).isPresent();
	}

	/** The GPU focus in a reply or a stop record; empty if the focus is on the host. */
	public static Optional<GpuFocus> focus(MiFields fields) {
		MiFields at = fields.tuple("CudaFocus");
		int kernel = at.integer("kernel").orElse(-1);
		HardwareSlot slot = new HardwareSlot(at.integer("device").orElse(-1), at.integer("sm").orElse(-1),
				at.integer("warp").orElse(-1), at.integer("lane").orElse(-1));
		return at.dim3("blockIdx").filter(block -> kernel >= 0).flatMap(block -> at.dim3("threadIdx")
				.map(thread -> new GpuFocus(new GpuThreadId(kernel, block, thread), slot)));
	}

	private static List<String> coordinates(ThreadRef thread) {
		List<Object> words = new ArrayList<>();
		if (thread instanceof GpuThreadId id) {
			words.addAll(List.of("kernel", id.kernel(), "block", id.block(), "thread", id.thread()));
		} else if (thread instanceof HardwareSlot slot) {
			words.addAll(List.of("device", slot.device(), "sm", slot.sm(), "warp", slot.warp(), "lane", slot.lane()));
		}
		return words.stream().map(String::valueOf).toList();
	}
}
