package dev.warpscope.core.finding;

/** Whether the evidence proves a finding's cause, or only points to it. */
public enum Certainty {
	CERTAIN, LIKELY
}
