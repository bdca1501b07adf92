package dev.warpscope.core.finding;

/** How bad a finding is, worst first. */
public enum Severity {
	ERROR, WARNING, INFO
}
