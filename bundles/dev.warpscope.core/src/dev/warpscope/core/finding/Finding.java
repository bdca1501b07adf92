package dev.warpscope.core.finding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.SourceLocation;

/**
 * What went wrong, where, on what evidence, and what to do.
 *
 * @param id the kind
 * @param severity how bad it is
 * @param certainty whether the cause is proved
 * @param message the cause in plain words
 * @param location the line at fault
 * @param block the block at fault, only where the evidence shows it
 * @param thread the thread at fault, only where the evidence shows it
 * @param gpu the UUID of the GPU concerned
 * @param related further lines that belong to it, such as the other end of a race
 * @param evidence what was seen
 * @param fixes what to do, best first
 */
public record Finding(FindingId id, Severity severity, Certainty certainty, String message,
		Optional<SourceLocation> location, Optional<Dim3> block, Optional<Dim3> thread, Optional<String> gpu,
		List<Related> related, List<String> evidence, List<Fix> fixes) {
	/** A further line, and its part in the finding. */
	public record Related(SourceLocation location, String role) {
	}

	/** Copies the lists. */
	public Finding {
		related = List.copyOf(related);
		evidence = List.copyOf(evidence);
		fixes = List.copyOf(fixes);
	}

	/** Starts a finding that is certain until {@link Builder#certainty} says otherwise. */
	public static Builder of(FindingId id, Severity severity, String message) {
		return new Builder(id, severity, message);
	}

	/** A builder that starts with everything in this finding, to add to it. */
	public Builder toBuilder() {
		Builder builder = new Builder(id, severity, message).certainty(certainty).at(location);
		builder.block = block;
		builder.thread = thread;
		builder.gpu = gpu;
		builder.related.addAll(related);
		builder.evidence.addAll(evidence);
		builder.fixes.addAll(fixes);
		return builder;
	}

	/** Collects the optional parts of a finding. */
	public static final class Builder {
		private final FindingId id;
		private final Severity severity;
		private final String message;
		private final List<Related> related = new ArrayList<>();
		private final List<String> evidence = new ArrayList<>();
		private final List<Fix> fixes = new ArrayList<>();
		private Certainty certainty = Certainty.CERTAIN;
		private Optional<SourceLocation> location = Optional.empty();
		private Optional<Dim3> block = Optional.empty();
		private Optional<Dim3> thread = Optional.empty();
		private Optional<String> gpu = Optional.empty();

		private Builder(FindingId id, Severity severity, String message) {
			this.id = id;
			this.severity = severity;
			this.message = message;
		}

		public Builder certainty(Certainty value) {
			certainty = value;
			return this;
		}

		public Builder at(SourceLocation value) {
			return at(Optional.of(value));
		}

		public Builder at(Optional<SourceLocation> value) {
			location = value;
			return this;
		}

		public Builder block(Dim3 value) {
			block = Optional.of(value);
			return this;
		}

		public Builder thread(Dim3 value) {
			thread = Optional.of(value);
			return this;
		}

		public Builder gpu(String uuid) {
			gpu = Optional.of(uuid);
			return this;
		}

		public Builder related(SourceLocation where, String role) {
			related.add(new Related(where, role));
			return this;
		}

		public Builder evidence(String seen) {
			evidence.add(seen);
			return this;
		}

		public Builder fix(Fix fix) {
			fixes.add(fix);
			return this;
		}

		public Finding build() {
			return new Finding(id, severity, certainty, message, location, block, thread, gpu, related, evidence,
					fixes);
		}
	}
}
