package dev.warpscope.ui.diagnostics.commands;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.eclipse.core.commands.IParameterValues;

import dev.warpscope.core.finding.SanitizerTool;

/** The values of the sanitizer command's parameter, so that each tool can have a key and be found by name. */
public final class SanitizerTools implements IParameterValues {
	@Override
	public Map<String, String> getParameterValues() {
		return Stream.of(SanitizerTool.values())
				.collect(Collectors.toMap(SanitizerTool::option, SanitizerTool::option));
	}
}
