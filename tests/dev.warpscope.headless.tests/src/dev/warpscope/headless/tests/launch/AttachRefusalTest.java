package dev.warpscope.headless.tests.launch;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import dev.warpscope.debug.launch.AttachRefusal;

class AttachRefusalTest {
	@ParameterizedTest
	@CsvSource({"S, 0, 1000, 0, 1, PR_SET_PTRACER", "S, 0, 1000, 0, 2, ptrace_scope is 2",
		"S, 0, 1000, 80000, 3, ptrace_scope is 3", "S, 0, 1001, 0, 1, belongs to user 1001",
		"S, 77, 1000, 0, 1, by process 77", "Z, 0, 1000, 0, 0, no such process", "S, 0, 1000, 0, '', SYS_PTRACE",
		"S, 0, 1001, 000001ffffffffff, 1, No cause shows"})
	void namesTheRuleThatForbidsIt(String state, int tracer, int owner, String capabilities, String scope,
			String expected) {
		String explanation = new AttachRefusal(status(state, tracer, owner, "0"), status("R", 0, 1000, capabilities),
				scope).explanation();
		assertTrue(explanation.contains(expected), explanation);
	}

	private static String status(String state, int tracer, int user, String capabilities) {
		return "Name:\tUid: 5\nState:\t%s (word)\nTracerPid:\t%d\nUid:\t%3$d\t%3$d\t%3$d\t%3$d\nCapEff:\t%4$s\n"
				.formatted(state, tracer, user, capabilities);
	}
}
