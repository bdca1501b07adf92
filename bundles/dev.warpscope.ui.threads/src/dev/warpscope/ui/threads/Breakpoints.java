package dev.warpscope.ui.threads;

import java.util.Objects;
import java.util.Optional;

import org.eclipse.cdt.debug.core.model.ICLineBreakpoint;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.model.IBreakpoint;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.MenuManager;

import dev.warpscope.core.model.Dim3;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.threads.Expressions;

/** Makes one of the workspace's C/C++ breakpoints stop only in a block or a thread. */
final class Breakpoints {
	private Breakpoints() {
	}

	/** A submenu with an entry for each breakpoint. */
	static MenuManager menu(String title, Dim3 block, Optional<Dim3> thread) {
		MenuManager menu = new MenuManager(title);
		for (IBreakpoint any : DebugPlugin.getDefault().getBreakpointManager().getBreakpoints()) {
			if (any instanceof ICLineBreakpoint breakpoint) {
				label(breakpoint).ifPresent(
						label -> menu.add(Actions.literal(label, () -> restrict(breakpoint, block, thread))));
			}
		}
		if (menu.isEmpty()) {
			Action none = Actions.of(Messages.NO_BREAKPOINT.text(), () -> { });
			none.setEnabled(false);
			menu.add(none);
		}
		return menu;
	}

	private static Optional<String> label(ICLineBreakpoint breakpoint) {
		try {
			return Optional.of(breakpoint.getLineNumber() > 0
					? new SourceLocation(breakpoint.getSourceHandle(), breakpoint.getLineNumber()).toString()
					: breakpoint.getFunction() + " " + breakpoint.getAddress()).map(String::strip);
		} catch (CoreException deleted) {
			return Optional.empty();
		}
	}

	private static void restrict(ICLineBreakpoint breakpoint, Dim3 block, Optional<Dim3> thread) {
		ICoreRunnable change = monitor -> breakpoint.setCondition(
				Expressions.restrict(Objects.requireNonNullElse(breakpoint.getCondition(), ""), block, thread));
		Job.create(Messages.CHANGING_BREAKPOINT.text(), change).schedule();
	}
}
