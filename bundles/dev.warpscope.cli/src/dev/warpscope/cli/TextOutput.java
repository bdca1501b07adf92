package dev.warpscope.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

import dev.warpscope.core.finding.Certainty;
import dev.warpscope.core.finding.Finding;
import dev.warpscope.core.finding.Fix;
import dev.warpscope.core.finding.Severity;

/** A result as plain text, fit for a terminal and for a bug report. */
final class TextOutput {
	/** Names and logs come from elsewhere, and must not steer the terminal. */
	private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

	private TextOutput() {
	}

	static String of(Command.Result result) {
		List<String> paragraphs = new ArrayList<>();
		if (!result.facts().isEmpty()) {
			paragraphs.add(String.join("\n", result.facts()));
		}
		result.findings().stream().map(TextOutput::finding).forEach(paragraphs::add);
		paragraphs.add(result.findings().isEmpty() ? Messages.NOTHING_FOUND.text()
				: Messages.SUMMARY.text(count(result, Severity.ERROR), count(result, Severity.WARNING),
						count(result, Severity.INFO)));
		return CONTROL.matcher(String.join("\n\n", paragraphs)).replaceAll("?");
	}

	/** A fix in words. There is no clipboard and no launch configuration here, so their part is spelled out. */
	static String advice(Fix fix) {
		if (fix instanceof Fix.UseGpu use) {
			return use.label() + ": CUDA_VISIBLE_DEVICES=" + use.uuid();
		}
		return fix instanceof Fix.CopyText copy && !copy.label().contains(copy.text())
				? copy.label() + ": " + copy.text() : fix.label();
	}

	private static String finding(Finding finding) {
		List<String> lines = new ArrayList<>();
		String severity = finding.severity().name().toLowerCase(Locale.ROOT);
		lines.add((finding.certainty() == Certainty.LIKELY ? Messages.LIKELY_HEADING : Messages.HEADING).text(severity,
				finding.id().id(), finding.message()));
		finding.location().ifPresent(at -> lines.add(Messages.AT.text(at.path(), at.line())));
		finding.block().ifPresent(block -> lines.add(Messages.BLOCK.text(block)));
		finding.thread().ifPresent(thread -> lines.add(Messages.THREAD.text(thread)));
		finding.gpu().ifPresent(gpu -> lines.add(Messages.GPU.text(gpu)));
		finding.related().forEach(other -> lines
				.add(Messages.RELATED.text(other.location().path(), other.location().line(), other.role())));
		finding.evidence().forEach(seen -> lines.add(Messages.EVIDENCE.text(seen)));
		finding.fixes().forEach(fix -> lines.add(Messages.FIX.text(advice(fix))));
		return String.join("\n  ", lines.stream().map(line -> line.replace("\n", "\n    ")).toList());
	}

	private static long count(Command.Result result, Severity severity) {
		return result.findings().stream().filter(finding -> finding.severity() == severity).count();
	}
}
