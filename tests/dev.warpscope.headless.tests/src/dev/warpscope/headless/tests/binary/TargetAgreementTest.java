package dev.warpscope.headless.tests.binary;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import dev.warpscope.binary.cubin.CubinFile;
import dev.warpscope.binary.dump.DumpTarget;
import dev.warpscope.binary.unpack.DumpFile;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HardwareSlot;
import dev.warpscope.core.model.Kernel;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.ThreadRun;
import dev.warpscope.core.target.DeviceCode.MachineInstruction;
import dev.warpscope.core.target.DumpDebugger;
import dev.warpscope.core.target.GpuTarget;
import dev.warpscope.core.target.Lane;
import dev.warpscope.core.target.Launch;
import dev.warpscope.core.target.Parameter;
import dev.warpscope.core.target.Warp;
import dev.warpscope.core.toolkit.DebuggerQuirk;
import dev.warpscope.gdb.target.CudaGdbDumps;
import dev.warpscope.tests.support.Tools;

/** The direct reading of each real dump agrees with what a real cuda-gdb tells of it. */
class TargetAgreementTest {
	/** Each disassembly starts nvdisasm twice, so only code with different kinds of branch and call is compared. */
	private static final Set<String> DISASSEMBLED = Set.of("bad_call", "grid_sync", "mutual_recursion-lineinfo",
			"shared_tile", "tensor_core");
	/** cuda-gdb reads no managed memory from a dump that holds it. ExtractTest checks the values that we read. */
	private static final Map<String, Integer> MANAGED_ARGUMENT = Map.of("memory_spaces", 2);
	/**
	 * Of several rows of the line table at one address cuda-gdb takes the first, even if its call has left no
	 * instruction. nvdisasm takes the last, as we do.
	 */
	private static final Map<String, String> LINE_WITHOUT_CODE = Map.of("generation_barrier",
			"7f30ff7ac6f0 cuda_ptx_generated.h:842");
	private static final int FRAMES = 6;

	static List<String> dumps() throws IOException {
		return Dumps.names();
	}

	@ParameterizedTest
	@MethodSource("dumps")
	void agreeOn(String name) throws Exception {
		assumeFalse("torch_labels".equals(name) && Tools.debuggerHas(DebuggerQuirk.CRASHES_ON_PYTORCH_DUMPS),
				"this cuda-gdb crashes on this dump");
		try (DumpFile file = Dumps.unpack(name);
				DumpTarget direct = Dumps.read(file);
				DumpDebugger.Session session = new CudaGdbDumps(Tools.toolkit(), CubinFile::read).open(file.path(),
						() -> false)) {
			GpuTarget asked = session.target();
			assertEquals(asked.devices(), direct.devices());
			assertEquals(1, direct.kernels().size());
			Kernel kernel = direct.kernels().get(0);
			Kernel told = asked.kernels().get(0);
			GpuThreadId thread = direct.faultedWarps().isEmpty() ? direct.threadRuns(kernel).get(0).first()
					: direct.faultedWarps().get(0).lanes().stream().filter(Lane::isActive).findFirst().orElseThrow()
							.thread();
			Warp ours = direct.warpOf(thread).orElseThrow();
			Warp theirs = asked.warpOf(thread).orElseThrow();
			long pc = ours.errorPc().orElse(direct.stack(thread, 1).get(0).address());
			assertAll(() -> assertEquals(told, new Kernel(kernel.id(), kernel.device(), told.name(), kernel.gridDim(),
					kernel.blockDim(), kernel.status())),
					() -> assertLaunch(asked.launch(told), direct.launch(kernel)),
					() -> assertAgree(asked, direct, target -> joined(target.threadRuns(kernel)), "runs"),
					() -> assertFaults(asked, direct),
					() -> assertAgree(asked, direct, target -> target.warpsAt(kernel, ours.lanes().get(0).pc()), "at"),
					() -> assertWarp(theirs, ours),
					() -> assertArguments(name, asked, direct, theirs, ours),
					() -> assertStack(name, asked.stack(thread, FRAMES), direct.stack(thread, FRAMES)),
					() -> assertAgree(asked, direct, target -> target.assertion(thread), "assertion"),
					() -> assertAgree(asked, direct, target -> target.code().framesAt(pc), "frames"),
					() -> assertAgree(asked, direct,
							target -> DISASSEMBLED.contains(name) ? listing(target, pc) : List.of(), "code"));
		}
	}

	private static void assertLaunch(Launch theirs, Launch ours) {
		assertAgree(theirs, ours,
				launch -> List.of(launch.symbol(), launch.entry(), launch.clusterDim(), launch.parameters()), "launch");
	}

	/** Of a large launch cuda-gdb is asked only for the first. */
	private static void assertFaults(GpuTarget asked, GpuTarget direct) {
		List<HardwareSlot> theirs = asked.faultedWarps().stream().map(warp -> warp.lanes().get(0).slot()).toList();
		List<HardwareSlot> ours = direct.faultedWarps().stream().map(warp -> warp.lanes().get(0).slot()).toList();
		assertEquals(theirs.stream().findFirst(), ours.stream().findFirst(), "first fault");
		assertTrue(ours.containsAll(theirs), "faults");
	}

	private static void assertWarp(Warp theirs, Warp ours) {
		assertAgree(theirs, ours, warp -> List.of(warp.exception(), warp.errorPc()), "exception");
		assertAgree(theirs, ours, warp -> warp.lanes().stream()
				.map(lane -> List.of(lane.thread(), lane.slot(), lane.pc(), lane.isActive())).toList(), "lanes");
		assertAgree(theirs, ours, warp -> List.of(warp.uniformRegister(4), warp.uniformPredicate(0)), "uniform");
		assertAgree(theirs, ours, warp -> warp.shared(0x400, 4).map(Arrays::toString), "shared");
		assertAgree(theirs.lanes().get(theirs.lanes().size() - 1), ours.lanes().get(ours.lanes().size() - 1),
				lane -> List.of(lane.register(0), lane.register(1), lane.register(5), lane.predicate(0),
						lane.local(lane.register(1).orElseThrow(), 4).map(Arrays::toString)), "registers");
	}

	/** The first word of each argument, and what each of pointer size points to. */
	private static void assertArguments(String name, GpuTarget asked, GpuTarget direct, Warp theirs, Warp ours) {
		for (Parameter parameter : direct.launch(direct.kernels().get(0)).parameters()) {
			int offset = parameter.bankOffset();
			if (parameter.size() >= Integer.BYTES) {
				assertAgree(theirs, ours, warp -> warp.constant(0, offset), "argument " + parameter.number());
			}
			if (parameter.size() == Long.BYTES) {
				long pointer = ours.constant(0, offset + 4).orElseThrow() << 32
						| ours.constant(0, offset).orElseThrow();
				if (MANAGED_ARGUMENT.getOrDefault(name, 0) == parameter.number()) {
					assertEquals(List.of(false, true), List.of(asked.memory().read(pointer, 16).isPresent(),
							direct.memory().read(pointer, 16).isPresent()), "who reads managed memory");
				} else {
					assertAgree(asked, direct, target -> target.memory().read(pointer, 16).map(Arrays::toString),
							"memory of argument " + parameter.number());
				}
			}
		}
	}

	/** cuda-gdb leaves out the inlined calls of optimised code, and ends a broken stack with a frame at address 0. */
	private static void assertStack(String name, List<Frame> theirs, List<Frame> ours) {
		List<Frame> real = theirs.stream().filter(frame -> frame.address() != 0).toList();
		assertAgree(real, ours, stack -> stack.stream().map(Frame::address).distinct().toList(), "return addresses");
		assertEquals(Optional.ofNullable(LINE_WITHOUT_CODE.get(name)).stream().toList(),
				lines(real).stream().filter(line -> !lines(ours).contains(line)).toList(), lines(ours)::toString);
	}

	/** cuda-gdb ends a run at a thread that has exited, and the direct reading does not. */
	private static List<ThreadRun> joined(List<ThreadRun> runs) {
		List<ThreadRun> joined = new ArrayList<>();
		for (ThreadRun run : runs) {
			boolean continues = !joined.isEmpty() && joined.get(joined.size() - 1).pc() == run.pc();
			ThreadRun before = continues ? joined.remove(joined.size() - 1) : null;
			joined.add(new ThreadRun(continues ? before.first() : run.first(), run.last(),
					run.count() + (continues ? before.count() : 0), run.pc(), Optional.empty()));
		}
		return joined;
	}

	private static List<String> lines(List<Frame> stack) {
		return stack.stream().map(frame -> Long.toHexString(frame.address()) + " "
				+ frame.location().map(SourceLocation::toString).orElse("")).toList();
	}

	/** cuda-gdb prints operands with fewer spaces and commas, and shows 0 where a MOV loads a symbol's address. */
	private static List<String> listing(GpuTarget target, long pc) {
		List<MachineInstruction> function = target.code().functionAt(pc);
		assertFalse(function.isEmpty());
		return function.stream().map(at -> Long.toHexString(at.address()) + " "
				+ at.text().replaceFirst("^(U?MOV U?R\\d+), ?0x\\w+$", "$1").replaceAll("[ ,]", "")).toList();
	}

	private static <T> void assertAgree(T theirs, T ours, Function<T, Object> question, String what) {
		assertEquals(question.apply(theirs), question.apply(ours), what);
	}
}
