package dev.warpscope.ui.history.views;

import java.io.File;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import dev.warpscope.analysis.history.History;
import dev.warpscope.analysis.history.HostCall;
import dev.warpscope.analysis.history.RecordedLaunch;
import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.KernelNames;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.recorder.record.Origin;
import dev.warpscope.recorder.record.Recording;
import dev.warpscope.recorder.record.ReturnAddress;

/**
 * A record as it was read, with its host lines looked up, so that the UI thread has nothing to wait for.
 *
 * @param calls by their stacks; empty until the lines have been looked up
 * @param stopped the launch that the session has stopped in, where that is known
 */
record ReadRecord(Recording recording, Map<List<ReturnAddress>, HostCall> calls, Optional<RecordedLaunch> stopped) {
	private static final HostCall UNKNOWN = new HostCall(Optional.empty(), Optional.empty(), List.of());
	private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT)
			.withZone(ZoneId.systemDefault());

	/** Looks up the lines of some of a record's calls. This blocks. */
	static ReadRecord withLines(History history, Stream<Origin> origins, Optional<RecordedLaunch> stopped) {
		Map<List<ReturnAddress>, Origin> byStack = new HashMap<>();
		origins.forEach(origin -> byStack.putIfAbsent(origin.stack(), origin));
		history.lines().prepare(byStack.values());
		Map<List<ReturnAddress>, HostCall> calls = new HashMap<>();
		byStack.forEach((stack, origin) -> calls.put(stack, history.call(origin)));
		return new ReadRecord(history.recording(), calls, stopped);
	}

	static String hex(long address) {
		return "0x" + Long.toHexString(address);
	}

	HostCall call(Origin origin) {
		return calls.getOrDefault(origin.stack(), UNKNOWN);
	}

	/** A call's stack, from the program's own call out to {@code main}, and its time. */
	List<Detail> describe(Origin origin, Messages title) {
		HostCall call = call(origin);
		List<Detail> details = new ArrayList<>();
		for (Frame frame : call.stack().subList(call.caller().map(Frame::level).orElse(0), call.stack().size())) {
			String place = frame.location().map(SourceLocation::toString)
					.orElseGet(() -> new File(frame.library().orElse("")).getName() + "+" + hex(frame.address()));
			details.add(new Detail(details.isEmpty() ? title.text() : "", Frame.UNKNOWN.equals(frame.function()) ? place
					: Messages.FRAME.text(place, KernelNames.brief(frame.function())), frame.location()));
			if ("main".equals(frame.function())) {
				break;
			}
		}
		details.add(Detail.of(Messages.WHEN, Messages.WHEN_AND_WHO.text(TIME.format(origin.time()), origin.thread())));
		return details;
	}
}
