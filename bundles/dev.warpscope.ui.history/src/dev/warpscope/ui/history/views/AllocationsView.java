package dev.warpscope.ui.history.views;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

import org.eclipse.jface.action.IMenuManager;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IWorkbenchPage;

import dev.warpscope.analysis.history.History;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.gdb.data.ArraySpec;
import dev.warpscope.recorder.record.Allocation;
import dev.warpscope.recorder.record.Recording;
import dev.warpscope.ui.arrays.ArrayView;
import dev.warpscope.ui.diagnostics.work.Background;
import dev.warpscope.ui.history.stops.WatchHandler;
import dev.warpscope.ui.threads.Actions;

/** The CUDA Allocations view: the memory that a process has, and the latest that it has freed. */
public final class AllocationsView extends RecordView<AllocationRow> {
	/** The view's id. */
	public static final String ID = "dev.warpscope.ui.history.allocations";

	private static final List<Column> COLUMNS = List.of(Column.of(Messages.ADDRESS, 19),
			new Column(Messages.SIZE, 17, true), Column.of(Messages.KIND, 15), Column.of(Messages.STATE, 9),
			Column.of(Messages.ALLOCATED_AT, 22), Column.of(Messages.FREED_AT, 22));

	private boolean largestFirst;

	@Override
	List<Column> columns() {
		return COLUMNS;
	}

	@Override
	ReadRecord complete(History history, RecordSource source, BooleanSupplier cancelled) {
		return ReadRecord.withLines(history, AllocationRow.originsIn(history.recording()), Optional.empty());
	}

	@Override
	Function<ReadRecord, List<AllocationRow>> rows() {
		Comparator<Allocation> order = largestFirst ? Comparator.comparingLong(Allocation::bytes).reversed()
				: Comparator.comparingLong(memory -> memory.made().sequence());
		return read -> read.recording().allocations().stream().sorted(order)
				.map(memory -> new AllocationRow(read, memory)).toList();
	}

	@Override
	boolean followsEnd() {
		return false;
	}

	@Override
	String summary(ReadRecord read) {
		Recording recording = read.recording();
		List<Allocation> live = recording.allocations().stream().filter(memory -> memory.freed().isEmpty()).toList();
		String summary = Messages.ALLOCATIONS.text(NumberText.count(live.size()),
				NumberText.bytes(live.stream().mapToLong(Allocation::bytes).sum()),
				NumberText.count(recording.allocations().size() - live.size()));
		return recording.lostAllocations() == 0 ? summary
				: summary + " " + Messages.LOST.text(NumberText.count(recording.lostAllocations()));
	}

	@Override
	void fillMenu(IMenuManager menu, AllocationRow row) {
		row.allocation().freed().ifPresent(end -> menu.add(goTo(Messages.GO_TO_FREE, end)));
		Optional<CudaSession> live = session().filter(session -> !session.isEnded() && !row.isGone());
		menu.add(enabledIf(live.isPresent(), Actions.of(Messages.VIEW_AS_ARRAY.text(), () -> viewAsArray(row))));
		menu.add(enabledIf(live.filter(session -> session.mode() != Mode.DUMP).isPresent(),
				Actions.of(Messages.WATCH.text(), () -> watch(live, row))));
	}

	@Override
	void fillBars(IActionBars bars) {
		bars.getMenuManager().add(Actions.check(Messages.LARGEST_FIRST.text(), false, () -> {
			largestFirst = !largestFirst;
			list();
		}));
	}

	private void viewAsArray(AllocationRow row) {
		IWorkbenchPage page = getSite().getPage();
		Background.run(getSite().getShell(), Messages.VIEW_AS_ARRAY.text(), (prompts, monitor) -> {
			ArraySpec spec = row.asArray();
			prompts.call(shell -> ArrayView.open(page, spec));
		});
	}

	/** No length is offered, so that the watch covers the allocation whatever type is chosen. */
	private void watch(Optional<CudaSession> session, AllocationRow row) {
		Background.run(getSite().getShell(), Messages.WATCH.text(), (prompts, monitor) -> {
			ArraySpec spec = row.asArray().withShape("");
			prompts.run(() -> WatchHandler.offer(getSite().getShell(), session, spec));
		});
	}
}
