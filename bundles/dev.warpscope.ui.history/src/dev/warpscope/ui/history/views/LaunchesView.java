package dev.warpscope.ui.history.views;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

import org.eclipse.jface.action.IMenuManager;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;

import dev.warpscope.analysis.history.History;
import dev.warpscope.analysis.history.RecordedLaunch;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.debug.record.StoppedLaunch;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.recorder.record.FailedCall;
import dev.warpscope.recorder.record.GpuOperation;
import dev.warpscope.recorder.record.Origin;
import dev.warpscope.recorder.record.Recording;
import dev.warpscope.ui.history.stops.StopAtLaunchHandler;
import dev.warpscope.ui.threads.Actions;

/** The CUDA Launches view: the launches, copies and failed calls of a process, oldest first. */
public final class LaunchesView extends RecordView<CallRow> {
	/** The view's id. */
	public static final String ID = "dev.warpscope.ui.history.launches";

	private static final List<Column> COLUMNS = List.of(Column.of(Messages.CALL, 20),
			new Column(Messages.LAUNCH, 10, true), Column.of(Messages.HOST_LINE, 21),
			Column.of(Messages.ARGUMENTS, 42), Column.of(Messages.GRID, 13), Column.of(Messages.BLOCK, 13),
			Column.of(Messages.STREAM, 18));

	@Override
	List<Column> columns() {
		return COLUMNS;
	}

	@Override
	ReadRecord complete(History history, RecordSource source, BooleanSupplier cancelled) {
		Recording recording = history.recording();
		Optional<RecordedLaunch> stopped = source.session()
				.flatMap(session -> StoppedLaunch.of(session, history, cancelled));
		Stream<Origin> origins = Stream.of(recording.history().stream().map(GpuOperation::origin),
				recording.failures().stream().map(FailedCall::origin), AllocationRow.originsIn(recording))
				.flatMap(some -> some);
		return ReadRecord.withLines(history, origins, stopped);
	}

	@Override
	Function<ReadRecord, List<CallRow>> rows() {
		return CallRow::of;
	}

	@Override
	boolean followsEnd() {
		return true;
	}

	@Override
	String summary(ReadRecord read) {
		Recording recording = read.recording();
		long kept = recording.history().stream().filter(operation -> operation instanceof GpuOperation.KernelLaunch
				|| operation instanceof GpuOperation.GraphLaunch).count();
		String count = (kept < recording.launches() ? Messages.LATEST_ONLY : Messages.LAUNCHES)
				.text(NumberText.count(recording.launches()), NumberText.count(kept));
		boolean atStop = session().flatMap(CudaSession::stop).isPresent();
		return read.stopped().filter(any -> atStop).map(launch -> count + " " + stoppedIn(launch)).orElse(count);
	}

	@Override
	void fillMenu(IMenuManager menu, CallRow row) {
		Optional<GpuOperation.KernelLaunch> named = row.launch()
				.filter(launch -> !launch.call().kernel().symbol().isEmpty());
		menu.add(enabledIf(named.isPresent(), Actions.of(Messages.STOP_HERE.text(),
				() -> StopAtLaunchHandler.stopAt(getSite().getShell(), named.orElseThrow(), row.read().recording()))));
	}

	@Override
	void fillBars(IActionBars bars) {
		bars.getToolBarManager().add(new CommandContributionItem(new CommandContributionItemParameter(getSite(), null,
				StopAtLaunchHandler.COMMAND, CommandContributionItem.STYLE_PUSH)));
	}

	private static String stoppedIn(RecordedLaunch launch) {
		if (launch.operation() instanceof GpuOperation.KernelLaunch single) {
			return Messages.STOPPED_IN.text(NumberText.count(single.ordinal()), launch.kernel().brief());
		}
		return Messages.STOPPED_IN_GRAPH.text(launch.kernel().brief());
	}
}
