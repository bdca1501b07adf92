package dev.warpscope.debug.service.command;

import java.lang.reflect.Field;

import org.eclipse.cdt.dsf.mi.service.command.AbstractMIControl;

/**
 * Lifts the limit of three unanswered commands that CDT 11 and 12 have, under which cuda-gdb idles between the short
 * commands that read values across threads. CDT offers no way to set it. {@link StopDebugger} keeps our own limit.
 */
final class Pipelining {
	private static final String LIMIT = "fNumberOfConcurrentCommands";
	private static final int UNANSWERED = 128;

	private Pipelining() {
	}

	static void widen(AbstractMIControl control) {
		try {
			Field limit = AbstractMIControl.class.getDeclaredField(LIMIT);
			limit.setAccessible(true);
			// CDT allows only one for the versions of GDB that fail on pipelined input.
			if (limit.getInt(control) > 1) {
				limit.setInt(control, UNANSWERED);
			}
		} catch (NoSuchFieldException | IllegalAccessException e) {
			// CDT 9 has no such limit. With any other CDT, all that is lost is speed.
		}
	}
}
