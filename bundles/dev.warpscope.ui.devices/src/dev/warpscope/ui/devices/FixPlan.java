package dev.warpscope.ui.devices;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.debug.settings.ConfigurationFixes;

/** What "Fix and Launch" does: for each finding, its best fix that needs no more than the user's consent. */
record FixPlan(List<Fix> settings, Optional<Fix.BuildFlags> build) {
	/** Building helps only a launch that starts the program itself. */
	static FixPlan of(List<Finding> findings, boolean mayBuild) {
		List<Fix> settings = new ArrayList<>();
		List<String> flags = new ArrayList<>();
		for (Fix fix : findings.stream().flatMap(finding -> best(finding).stream()).distinct().toList()) {
			if (fix instanceof Fix.BuildFlags more) {
				more.flags().stream().filter(flag -> !isSettled(flag, flags)).forEach(flags::add);
			} else if (!(fix instanceof Fix.UseGpu) || settings.stream().noneMatch(Fix.UseGpu.class::isInstance)) {
				settings.add(fix);
			}
		}
		return new FixPlan(settings, Optional.of(flags).filter(all -> mayBuild && !all.isEmpty())
				.map(all -> new Fix.BuildFlags(Messages.BUILD_PLAN.text(String.join(" ", all)), all)));
	}

	private static Optional<Fix> best(Finding finding) {
		return finding.fixes().stream().filter(fix -> ConfigurationFixes.handles(fix) || fix instanceof Fix.BuildFlags)
				.findFirst();
	}

	/** Whether the plan does something about a finding. */
	boolean covers(Finding finding) {
		return best(finding).filter(fix -> build.isPresent() || !(fix instanceof Fix.BuildFlags)).isPresent();
	}

	List<Fix> steps() {
		List<Fix> steps = new ArrayList<>(settings);
		build.ifPresent(steps::add);
		return steps;
	}

	/** Of two values for one option, such as two architectures, the first stands. */
	private static boolean isSettled(String flag, List<String> flags) {
		return flags.stream().anyMatch(other -> other.split("=")[0].equals(flag.split("=")[0]));
	}
}
