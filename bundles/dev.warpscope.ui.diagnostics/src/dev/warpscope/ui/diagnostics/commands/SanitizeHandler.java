package dev.warpscope.ui.diagnostics.commands;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.ui.handlers.HandlerUtil;

import dev.warpscope.core.finding.SanitizerTool;
import dev.warpscope.ui.common.ActiveSession;
import dev.warpscope.ui.diagnostics.launch.Configurations;
import dev.warpscope.ui.diagnostics.launch.LastLaunch;
import dev.warpscope.ui.diagnostics.launch.Relaunch;
import dev.warpscope.ui.diagnostics.work.Background;

/** "Run with Compute Sanitizer": checks the program of the selected session, else the one that was debugged last. */
public final class SanitizeHandler extends AbstractHandler {
	private static final String TOOL = "tool";

	@Override
	public Object execute(ExecutionEvent event) throws ExecutionException {
		String name = Objects.requireNonNullElse(event.getParameter(TOOL), SanitizerTool.MEMCHECK.option());
		SanitizerTool tool = Stream.of(SanitizerTool.values()).filter(known -> known.option().equals(name)).findFirst()
				.orElseThrow(() -> new ExecutionException(Messages.NO_SUCH_TOOL.text(name)));
		Optional<ILaunchConfiguration> selected = Optional.ofNullable(HandlerUtil.getActiveWorkbenchWindow(event))
				.flatMap(ActiveSession::in).map(session -> session.launch().getLaunchConfiguration());
		return Background.run(HandlerUtil.getActiveShell(event), Messages.SANITIZE.text(), (prompts, monitor) -> {
			ILaunchConfiguration configuration = Configurations
					.runnable(selected.isPresent() ? selected : LastLaunch.configuration(), prompts);
			new Relaunch(prompts, monitor).sanitize(configuration, tool);
		});
	}
}
