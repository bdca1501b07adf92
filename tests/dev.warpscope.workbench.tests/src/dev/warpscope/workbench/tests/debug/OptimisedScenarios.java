package dev.warpscope.workbench.tests.debug;

import static org.eclipse.debug.ui.IDebugUIConstants.ID_DEBUG_VIEW;
import static org.eclipse.debug.ui.IDebugUIConstants.ID_VARIABLE_VIEW;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;

import org.eclipse.cdt.dsf.debug.internal.ui.disassembly.provisional.IDisassemblyPart;
import org.eclipse.cdt.dsf.mi.service.MIExpressions;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Event;
import org.eclipse.ui.IViewPart;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.LineGroup;
import dev.warpscope.core.threads.Site;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.threads.GpuState;
import dev.warpscope.debug.threads.GpuStates;
import dev.warpscope.tests.support.DebugServices;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;

/** What the views show of a fault in code built without {@code -G}. It is the same for a dump and a live program. */
abstract class OptimisedScenarios {
	private static final String DISASSEMBLY = "org.eclipse.cdt.dsf.debug.ui.disassembly.view";

	/** A launch that has stopped at the fault of one of the programs in {@code tests/fixtures/field}. */
	abstract TestLaunch stoppedAtFault(String program) throws Exception;

	@Test
	void theStackHasInlinedCallsAndOpensAtTheUsersLine() throws Exception {
		try (TestLaunch launch = stoppedAtFault("kv_overflow")) {
			Trees.awaitSelection("> gather_kv() at kv_overflow.cu:5 (warp faulted here)");
			Trees.awaitRow(ID_DEBUG_VIEW, "__half2float() at cuda_fp16.hpp:");
			Wait.until("the user's file", () -> Workbench.call(() -> Workbench.page().getActiveEditor() != null
					&& "kv_overflow.cu".equals(Workbench.page().getActiveEditor().getTitle())));
			Workbench.screenshot("optimised-stack");

			// The inlined call lies in the debugger's only frame.
			Trees.select(ID_DEBUG_VIEW, row -> row.startsWith("__half2float"));
			Trees.awaitSelection("(inlined)");
			assertEquals(0, launch.session().selection().orElseThrow().level());
		}
	}

	@Test
	void aFaultOnAnEarlierLineStandsAboveTheStack() throws Exception {
		try (TestLaunch launch = stoppedAtFault("async_copy")) {
			Trees.awaitSelection("> stage_rows() at async_copy.cu:4 (warp faulted here)");
			Trees.awaitRow(ID_DEBUG_VIEW, "__pipeline_memcpy_async() at cuda_pipeline_primitives.h:");
			Trees.awaitRow(ID_DEBUG_VIEW, "stage_rows() at async_copy.cu:7 (ran on to here)");
			Workbench.screenshot("optimised-ran-on");

			GpuState state = GpuStates.of(launch.session()).orElseThrow();
			Grid grid = Wait.get(state.grids()).get(0);
			GpuThreadId faulted = (GpuThreadId) launch.session().selection().orElseThrow().thread();
			for (List<Site> sites : List.of(Wait.get(state.sites(grid)), Wait.get(state.sites(grid, 0)))) {
				assertEquals(List.of("async_copy.cu:4"), LineGroup.of(sites).stream()
						.filter(group -> grid.holds(group.threads(), faulted)).map(LineGroup::place).toList());
			}
		}
	}

	@Test
	void threadsInInlinedCodeCountUnderTheUsersLine() throws Exception {
		try (TestLaunch launch = stoppedAtFault("kv_overflow")) {
			GpuState state = GpuStates.of(launch.session()).orElseThrow();
			List<LineGroup> groups = LineGroup.of(Wait.get(state.sites(Wait.get(state.grids()).get(0))));
			assertEquals(1, groups.stream().filter(group -> "kv_overflow.cu:5".equals(group.place())).count());
			assertTrue(groups.stream().allMatch(group -> group.place().startsWith("kv_overflow.cu:")),
					groups::toString);
		}
	}

	@Test
	void variablesListTheKernelsArguments() throws Exception {
		try (TestLaunch launch = stoppedAtFault("sentinel")) {
			Workbench.showView(ID_VARIABLE_VIEW);
			Trees.awaitRow(ID_VARIABLE_VIEW, "cells | int | 512");
			Trees.awaitRow(ID_VARIABLE_VIEW, "neighbours | unsigned int const* | 0x");
			Trees.awaitRow(ID_VARIABLE_VIEW,
					launch.session().mode() == Mode.DUMP ? "of a mapped region of 2,097,152 bytes" : "(device memory)");
			Trees.expand(ID_VARIABLE_VIEW);
			Trees.awaitRow(ID_VARIABLE_VIEW, "*neighbours | ");
			Wait.until("the formula", () -> Workbench.call(() -> Workbench
					.controls(Workbench.window().getShell(), StyledText.class).stream().anyMatch(text -> text.getText()
							.lines().anyMatch(line -> line.contains("neighbours[1206]")
									&& line.endsWith("at fault")))));
			Workbench.screenshot("optimised-arguments");

			DebugServices services = new DebugServices(launch.launch());
			FrameRef frame = launch.session().selection().orElseThrow();
			assertEquals("4294967295", services.value(frame, "neighbours[301 * 4 + 2]"));
			assertEquals("7", services.value(frame, "arg2[cells]"));
			assertEquals("{7, 7, 4294967295}", Wait
					.get(services.value(services.frame(frame), "neighbours[1204]@3", MIExpressions.DETAILS_FORMAT)));
			assertEquals("128", services.value(frame, "cells / gridDim.x"));
		}
	}

	@Test
	void aStructAmongTheArgumentsShowsItsWords() throws Exception {
		try (TestLaunch launch = stoppedAtFault("thrust_host")) {
			Workbench.showView(ID_VARIABLE_VIEW);
			Trees.awaitRow(ID_VARIABLE_VIEW, "arg3 | Celsius | {0x");
		}
	}

	/** A name of the kernel's could mean something else in a function that it calls. */
	@Test
	void anInlinedFunctionSeesTheArgumentsByNumberOnly() throws Exception {
		try (TestLaunch launch = stoppedAtFault("kv_overflow")) {
			Workbench.showView(ID_VARIABLE_VIEW);
			Trees.awaitRow(ID_VARIABLE_VIEW, "block_stride | int | 32768");
			Trees.awaitRow(ID_VARIABLE_VIEW, "cache | __half const* | 0x");
			Wait.until("the thread at fault", () -> !launch.findings().isEmpty());
			Trees.select(ID_DEBUG_VIEW, row -> row.startsWith("__half2float"));
			Trees.awaitRow(ID_VARIABLE_VIEW, "arg3 | int | 32768");
		}
	}

	@Test
	void disassemblyOpensAtTheFaultAndScrollsBothWays() throws Exception {
		try (TestLaunch launch = stoppedAtFault("sentinel")) {
			Trees.awaitSelection("(warp faulted here)");
			IViewPart view = Workbench.showView(DISASSEMBLY);
			try {
				ITextViewer viewer = ((IDisassemblyPart) view).getTextViewer();
				Wait.until("the faulting instruction in sight",
						() -> inSight(viewer).anyMatch(line -> line.matches("\\s*▶ LDG.*faulted")));
				Workbench.screenshot("optimised-disassembly-opened");
				Wait.until("an instruction that made the address in sight",
						() -> inSight(viewer).anyMatch(line -> line.matches("\\s*▷ IMAD.WIDE.*computes the address")));
				Workbench.screenshot("optimised-disassembly");
				scrollUntil(viewer, -1, "c[0x0][0x28]");
				Workbench.screenshot("optimised-disassembly-top");
				scrollUntil(viewer, 1, "NOP");

				// The view starts afresh for another thread.
				GpuThreadId faulted = (GpuThreadId) launch.session().selection().orElseThrow().thread();
				Wait.get(launch.session().select(new GpuThreadId(faulted.kernel(), faulted.block(),
						new Dim3(faulted.thread().x() + 1, 0, 0)).frame(0)));
				Wait.until("the fault again", () -> inSight(viewer).anyMatch(line -> line.contains("▶ LDG")));
			} finally {
				Workbench.run(() -> Workbench.page().hideView(view));
			}
		}
	}

	private static Stream<String> inSight(ITextViewer viewer) {
		return Workbench.call(() -> viewer.getDocument().get().lines().skip(viewer.getTopIndex())
				.limit(viewer.getBottomIndex() - viewer.getTopIndex() + 1L).toList()).stream();
	}

	/** Presses an arrow key until an instruction comes into sight. */
	private static void scrollUntil(ITextViewer viewer, int direction, String instruction) {
		Wait.until(instruction + " in sight", () -> {
			Workbench.run(() -> {
				Event key = new Event();
				key.keyCode = direction < 0 ? SWT.ARROW_UP : SWT.ARROW_DOWN;
				viewer.getTextWidget().notifyListeners(SWT.KeyDown, key);
			});
			return inSight(viewer).anyMatch(line -> line.contains(instruction));
		});
	}
}
