package dev.warpscope.ui.diagnostics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

import org.eclipse.cdt.core.model.ICModelMarker;
import org.eclipse.core.resources.IMarker;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IMarkerResolutionGenerator2;
import org.eclipse.ui.IMarkerResolutionRelevance;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.debug.findings.Report;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.diagnostics.source.SourceFinder;

/** Offers a finding's fixes on its markers. */
public final class QuickFixes implements IMarkerResolutionGenerator2 {
	@Override
	public boolean hasResolutions(IMarker marker) {
		return MarkerJob.entryOf(marker).isPresent();
	}

	@Override
	public IMarkerResolution[] getResolutions(IMarker marker) {
		return MarkerJob.entryOf(marker).stream().flatMap(entry -> resolutions(entry, marker).stream())
				.toArray(IMarkerResolution[]::new);
	}

	private static List<Resolution> resolutions(Entry entry, IMarker marker) {
		Report report = entry.report();
		Finding finding = entry.finding();
		List<Resolution> all = new ArrayList<>();
		BiConsumer<String, Runnable> offer = (label, action) -> all.add(new Resolution(label, -all.size(), action));
		finding.fixes().stream().filter(fix -> FixRunner.canRun(report, fix))
				.forEach(fix -> offer.accept(fix.label(), () -> FixRunner.run(null, report, fix)));
		// The Problems view cannot open a file that is outside the workspace.
		String external = marker.getAttribute(ICModelMarker.C_MODEL_MARKER_EXTERNAL_LOCATION, "");
		if (!external.isEmpty()) {
			SourceLocation location = new SourceLocation(external, marker.getAttribute(IMarker.LINE_NUMBER, 1));
			offer.accept(Messages.OPEN_PLACE.text(location), () -> SourceFinder.open(null, report, location, true));
		}
		offer.accept(Messages.SHOW_EVIDENCE.text(), () -> DiagnosticsView.show(report, finding));
		return all;
	}

	/** The relevance keeps the best fix first where the platform would sort by label. */
	private record Resolution(String label, int relevance, Runnable action)
			implements IMarkerResolution, IMarkerResolutionRelevance {
		@Override
		public String getLabel() {
			return label;
		}

		@Override
		public int getRelevanceForResolution() {
			return relevance;
		}

		@Override
		public void run(IMarker marker) {
			// The Quick Fix wizard closes first, so that it does not become the parent of a preview.
			Ui.later(action);
		}
	}
}
