package dev.warpscope.workbench.tests.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import org.eclipse.cdt.dsf.gdb.launching.GdbLaunch;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IModelDelta;
import org.eclipse.debug.internal.ui.viewers.model.provisional.ModelDelta;
import org.eclipse.debug.internal.ui.viewers.model.provisional.TreeModelViewer;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import dev.warpscope.core.finding.RunFinding;
import dev.warpscope.core.finding.Severity;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.Stop;
import dev.warpscope.tests.support.Breakpoints;
import dev.warpscope.tests.support.StandInDriver;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;
import dev.warpscope.tests.support.Workbench;
import dev.warpscope.ui.common.ActiveSession;

/** The rows of a job's ranks in the Debug view. */
class RankRowsTest {
	private static final String VIEW = IDebugUIConstants.ID_DEBUG_VIEW;

	@RegisterExtension
	final Scratch scratch = new Scratch();
	private final RankScripts scripts = new RankScripts(scratch);

	@Test
	void aBreakpointThatIsSetLaterStopsOnlyItsRankAndOpensItsRow() throws CoreException, IOException {
		try (TestJob job = new TestJob(scripts.script(2, "tick"))) {
			job.awaitLaunched(2);
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Running)");
			Workbench.run(() -> viewer().collapseAll());
			Breakpoints.atLine(StandInDriver.source("rank"), StandInDriver.line("rank", "ticks"), "rank == 1");
			assertEquals(Stop.Reason.BREAKPOINT, job.rank(1).nextStop().reason());
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Suspended)");
			Trees.awaitSelection("tick() at rank.c");
			assertEquals(Optional.empty(), job.launcher().session().stop());
		}
	}

	@Test
	void aRankThatComesLaterLeavesTheSelectionAlone() throws CoreException, IOException {
		RankScripts.breakAt("only in rank 2");
		try (TestJob job = new TestJob(
				scripts.scriptOf("RANK=2 " + RankScripts.program() + " wait &\nuntil [ -e go ]; do sleep 0.2; done\n"
						+ RankScripts.ranks(2, "wait")))) {
			Trees.awaitSelection("main() at rank.c");
			Files.createFile(scratch.folder().resolve("go"));
			job.awaitLaunched(2);
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Running)", "Rank 2 (Suspended)");
			Trees.awaitSelection("main() at rank.c");
			job.until("the views to show rank 2", () -> Optional.of(job.rank(2).session())
					.equals(Workbench.call(() -> ActiveSession.in(Workbench.window()))));
		}
	}

	@Test
	void theNinthRankRunsWithoutADebuggerAndAReopenedViewNestsTheOthers() throws CoreException, IOException {
		try (TestJob job = new TestJob(scripts.script(9, "wait"))) {
			job.awaitLaunched(9);
			assertEquals(8, job.ranks().size());
			assertEquals(1, job.finding(RunFinding.RANK_NOT_DEBUGGED, Severity.WARNING).facts().ranks().size());
			Workbench.run(() -> Workbench.page().hideView(Workbench.page().findView(VIEW)));
			Workbench.showView(VIEW);
			job.awaitRanks(job.ranks().stream().map(rank -> rank.member().title() + " (Running)")
					.toArray(String[]::new));
			job.until("one launch", () -> Trees.rows(VIEW).size() == 11);
		}
	}

	@Test
	void aBusyRankDoesNotTakeTheSelectionFromOneThatWasChosenLater() throws CoreException, IOException {
		try (TestJob job = new TestJob(scripts.script(3, "odd"))) {
			job.awaitLaunched(3);
			TestLaunch busy = job.rank(1);
			TestLaunch chosen = job.rank(2);
			Wait.get(busy.session().suspend());
			Trees.awaitSelection("await_the_others()");
			Wait.get(chosen.session().suspend());
			Trees.awaitSelection("await_input()");
			FrameRef early = busy.session().selection().orElseThrow();
			FrameRef late = chosen.session().selection().orElseThrow();
			Workbench.run(() -> viewer().collapseAll());

			CompletableFuture<Void> released = new CompletableFuture<>();
			try {
				// The view cannot begin to obey before the rank is held up.
				Workbench.run(() -> {
					Wait.get(busy.session().select(early));
					((GdbLaunch) busy.launch()).getSession().getExecutor().execute(released::join);
				});
				Wait.get(chosen.session().select(late));
				Trees.awaitSelection("await_input()");
			} finally {
				released.complete(null);
			}
			Trees.awaitRow(VIEW, "await_the_others()");
			Trees.awaitSelection("await_input()");
		}
	}

	/** The delta leaves the viewer as an update does that was overtaken by the removal of ranks. */
	@Test
	void aViewThatRemembersAHiddenRowTooManyStillShowsTheJob() throws CoreException, IOException {
		RankScripts.breakAt("only in rank 2");
		try (TestJob job = new TestJob(scripts.script(3, "wait"))) {
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Running)", "Rank 2 (Suspended)");
			Trees.awaitSelection("main() at rank.c");
			TreeModelViewer viewer = Workbench.call(RankRowsTest::viewer);
			Wait.until("the ranks to be filtered", () -> Workbench.call(() -> viewer.getFilters().length == 1));
			ModelDelta stale = new ModelDelta(Scratch.manager(), 0, IModelDelta.NO_CHANGE, 10);
			stale.addNode(job.ranks().get(0), 9, IModelDelta.ADDED);
			Workbench.run(() -> {
				viewer.updateViewer(stale);
				viewer.refresh();
				Wait.until("the view to lose the job", () -> empties(viewer));
			});
			job.awaitRanks("Rank 0 (Running)", "Rank 1 (Running)", "Rank 2 (Suspended)");
			Trees.awaitSelection("main() at rank.c");
		}
	}

	/** Looks after each event of the UI thread, so that the repair cannot come first. */
	private static boolean empties(TreeModelViewer viewer) {
		boolean busy = true;
		while (busy && viewer.getTree().getItemCount() > 0) {
			busy = viewer.getDisplay().readAndDispatch();
		}
		return viewer.getTree().getItemCount() == 0;
	}

	private static TreeModelViewer viewer() {
		return (TreeModelViewer) Trees.viewer(VIEW);
	}
}
