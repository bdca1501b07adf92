package dev.warpscope.headless.tests.recorder;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.binary.unpack.Content;
import dev.warpscope.core.InputException;
import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.process.Machine;
import dev.warpscope.recorder.control.RecorderLibrary;
import dev.warpscope.recorder.record.Allocation;
import dev.warpscope.recorder.record.GpuOperation;
import dev.warpscope.recorder.record.KernelCall;
import dev.warpscope.recorder.record.RecordReader;
import dev.warpscope.recorder.record.Recording;
import dev.warpscope.tests.support.Checkout;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.Wait;

/** What the recorder writes down, against the stand-in driver. */
class RecordTest {
	@TempDir
	private Path folder;

	@Test
	void launchesAllocationsCopiesAndFailuresAreRecorded() throws IOException, InputException {
		RecordedRun run = RecordedRun.of(folder, Map.of("OMPI_COMM_WORLD_RANK", "3"), RecordedRun.linked("everything"));
		assertEquals("2.5 errno kept\n", run.result().output());
		assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(run.files().get(0))));
		assertEquals(List.of(OptionalInt.of(3), StandInDriver.linked("linked").toRealPath().toString()),
				List.of(run.recording().process().rank(), run.recording().process().program()));
		assertHoldsEverything(run.recording());
	}

	@Test
	void aRecordOfTheFirstFormatOpensWhole() throws InputException {
		Path stored = Checkout.fixture("records/format-1.wsrec.xz");
		try (Content content = Content.of(stored)) {
			assertHoldsEverything(RecordReader.read(content.stream(), stored));
		}
	}

	@Test
	void aGraphLaunchListsItsKernelsAndACapturedLaunchIsNone() throws IOException, InputException {
		Recording recording = RecordedRun.of(folder, "graph-freed").recording();
		assertEquals(List.of(2L, List.of()), List.of(recording.launches(), RecordedRun.launches(recording)));
		KernelCall node = recording.history().get(0).kernels().get(0);
		assertEquals(List.of("_Z5storePfif", recording.allocations().get(0).address()),
				List.of(node.kernel().symbol(), node.argument(0).orElseThrow().getLong()));
	}

	@Test
	void launchesFromTwoLinesAtOneDepthKeepTheirOwnStacks() throws IOException, InputException {
		List<GpuOperation.KernelLaunch> launches = RecordedRun.launches(RecordedRun.of(folder, "two-ways").recording());
		List<Object> stacks = launches.stream().<Object>map(launch -> launch.origin().stack()).toList();
		assertEquals(List.of(0, 0, 0, 3, 3, 3, 0, 0, 0, 3, 3, 3), stacks.stream().map(stacks::indexOf).toList());
	}

	@Test
	void kernelsWithoutANameAreCountedApart() throws IOException, InputException {
		assertEquals(List.of(1L, 1L, 2L, 2L), RecordedRun.launches(RecordedRun.of(folder, "nameless").recording())
				.stream().map(GpuOperation.KernelLaunch::ordinal).toList());
	}

	@Test
	void theRecordSurvivesAKill() throws IOException, InputException {
		RecordedRun run = RecordedRun.of(folder, "killed");
		assertEquals(List.of(137, 5), List.of(run.result().exitCode(), RecordedRun.launches(run.recording()).size()));
	}

	@Test
	void aLongRunKeepsItsLatestLaunchesAndItsAllocations() throws IOException, InputException {
		RecordedRun run = RecordedRun.of(folder, "many", "300000", "0");
		Recording recording = run.recording();
		List<GpuOperation.KernelLaunch> kept = RecordedRun.launches(recording);
		assertTrue(kept.size() > 50_000 && kept.size() < 300_000, () -> "kept " + kept.size());
		for (int back = 0; back < kept.size(); back++) {
			GpuOperation.KernelLaunch launch = kept.get(kept.size() - 1 - back);
			assertEquals(300_000 - back, launch.ordinal());
			assertEquals(launch.ordinal(), launch.call().argument(2).orElseThrow().getFloat());
		}
		assertEquals(List.of(300_000L, 1, 16L << 20),
				List.of(recording.launches(), recording.allocations().size(), Files.size(run.files().get(0))));
	}

	@Test
	void briefAllocationsNeverPushOutALiveOne() throws IOException, InputException {
		Recording recording = RecordedRun.of(folder, "churn", "120000").recording();
		assertEquals(List.of(12_345L), recording.allocations().stream().filter(made -> made.freed().isEmpty())
				.map(Allocation::bytes).toList());
		assertEquals(0, recording.lostAllocations());
	}

	@Test
	void threadsLoseNoLaunch() throws IOException, InputException {
		List<GpuOperation.KernelLaunch> launches = RecordedRun.launches(RecordedRun.of(folder, "threads").recording());
		assertEquals(LongStream.rangeClosed(1, 8000).boxed().toList(),
				launches.stream().map(GpuOperation.KernelLaunch::ordinal).toList());
		assertEquals(8, launches.stream().map(launch -> launch.origin().thread()).distinct().count());
	}

	@Test
	void aChildAndAProgramAfterExecEachGetARecord() throws IOException, InputException {
		List<Long> launches = new ArrayList<>();
		for (Path file : RecordedRun.of(folder, "family").files()) {
			launches.add(RecordReader.read(file).launches());
		}
		assertEquals(List.of(2L, 3L, 5L), launches.stream().sorted().toList());
	}

	@Test
	void aRecordCanBeReadWhileItsRingGoesRound() throws IOException, InputException {
		Process process = Machine.LOCAL.start(RecordedRun.linked("many", "2000000000", "0"),
				RecorderLibrary.unpackInto(folder).variables(folder, Map.of()));
		try {
			Wait.until("a full ring", () -> !RecordReader.filesIn(folder).isEmpty()
					&& RecordReader.read(RecordReader.filesIn(folder).get(0)).launches() > 200_000);
			for (int round = 0; round < 10; round++) {
				List<GpuOperation.KernelLaunch> kept = RecordedRun
						.launches(RecordReader.read(RecordReader.filesIn(folder).get(0)));
				assertTrue(IntStream.range(1, kept.size())
						.allMatch(at -> kept.get(at).ordinal() == kept.get(at - 1).ordinal() + 1));
			}
		} finally {
			process.destroyForcibly();
		}
	}

	@Test
	void aDamagedOrNewerRecordIsRefusedByName() throws IOException {
		byte[] whole = Files.readAllBytes(RecordedRun.of(folder, "everything").files().get(0));
		assertTrue(refusal(Arrays.copyOf(whole, 5000)).contains("damaged"));
		int[] starts = {8, 4096, 4096 + (4 << 20), 14 << 20};
		Random random = new Random(1);
		for (int round = 0; round < 40 * Integer.getInteger("warpscope.fuzz", 1); round++) {
			byte[] spoiled = whole.clone();
			spoiled[starts[round % starts.length] + random.nextInt(320)] = (byte) random.nextInt();
			String refusal = refusal(spoiled);
			assertTrue(refusal.isEmpty() || refusal.startsWith("one.wsrec is a"), refusal);
		}
		whole[8] = 2;
		assertTrue(refusal(whole).contains("format 2"));
	}

	private static String refusal(byte[] content) {
		try {
			RecordReader.read(new ByteArrayInputStream(content), Path.of("one.wsrec"));
			return "";
		} catch (InputException e) {
			return e.getMessage();
		}
	}

	private static void assertHoldsEverything(Recording recording) {
		assertEquals(List.of("DEVICE 4000 0 live", "PITCHED 10240 1024 freed", "MANAGED 64 0 live", "POOLED 128 0 live",
				"PINNED 256 0 live"),
				recording.allocations().stream().map(made -> made.kind() + " " + made.bytes() + " " + made.pitch()
						+ (made.freed().isEmpty() ? " live" : " freed")).toList());
		long cells = recording.allocations().get(0).address();
		GpuOperation.KernelLaunch first = RecordedRun.launches(recording).get(0);
		KernelCall call = first.call();
		assertEquals(List.of("_Z5storePfif", new Dim3(4, 2, 1), new Dim3(256, 1, 1), 48L, 0x5000L, cells, 7, 2.5f),
				List.of(call.kernel().symbol(), call.gridDim(), call.blockDim(), call.sharedBytes(), first.stream(),
						call.argument(0).orElseThrow().getLong(), call.argument(1).orElseThrow().getInt(),
						call.argument(2).orElseThrow().getFloat()));
		assertEquals(recording.process().program(), first.origin().stack().get(0).module());
		assertEquals(new Dim3(9, 1, 1), RecordedRun.launches(recording).get(1).call().gridDim());
		GpuOperation.Copy copy = (GpuOperation.Copy) recording.history().get(2);
		assertEquals(List.of("cuMemcpyDtoH", cells, 4000L), List.of(copy.function(), copy.source(), copy.bytes()));
		assertTrue(((GpuOperation.Synchronization) recording.history().get(3)).allStreams());
		assertEquals(List.of("cuMemAlloc CUDA_ERROR_OUT_OF_MEMORY " + (1L << 42)), recording.failures().stream()
				.map(failed -> failed.function() + " " + failed.error() + " " + failed.bytes()).toList());
		assertEquals(OptionalLong.of(1 << 24), recording.heapLimit());
	}
}
