package dev.warpscope.debug.service.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import org.eclipse.cdt.dsf.debug.service.IBreakpoints.IBreakpointsTargetDMContext;
import org.eclipse.cdt.dsf.debug.service.IExpressions.IExpressionDMContext;
import org.eclipse.cdt.dsf.debug.service.command.ICommand;
import org.eclipse.cdt.dsf.gdb.service.command.CommandFactory_6_8;
import org.eclipse.cdt.dsf.mi.service.command.commands.MIBreakInsert;
import org.eclipse.cdt.dsf.mi.service.command.output.MIBreakInsertInfo;
import org.eclipse.cdt.dsf.mi.service.command.output.MIInfo;
import org.eclipse.cdt.dsf.mi.service.command.output.MIVarCreateInfo;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.threads.Expressions;

/** The commands that cuda-gdb needs in another form than GDB. */
public final class CudaCommandFactory extends CommandFactory_6_8 {
	private static final String ANY_THREAD = "0";

	private final SessionState session;

	public CudaCommandFactory(SessionState session) {
		this.session = session;
	}

	/** A floating object: a fixed one goes out of scope with the first switch of GPU thread. */
	@Override
	public ICommand<MIVarCreateInfo> createMIVarCreate(IExpressionDMContext context, String expression) {
		return createMIVarCreate(context, "-", "@", expression);
	}

	@Override
	public ICommand<MIBreakInsertInfo> createMIBreakInsert(IBreakpointsTargetDMContext context, boolean temporary,
			boolean hardware, String condition, int ignoreCount, String location, String threadId) {
		return createMIBreakInsert(context, temporary, hardware, condition, ignoreCount, location, threadId, false,
				false);
	}

	/** cuda-gdb cannot tie a breakpoint to a GPU thread, so that becomes part of the condition. */
	@Override
	public ICommand<MIBreakInsertInfo> createMIBreakInsert(IBreakpointsTargetDMContext context, boolean temporary,
			boolean hardware, String condition, int ignoreCount, String location, String threadId, boolean disabled,
			boolean tracepoint) {
		Optional<GpuThreadId> gpu = session.shownThreads().stream()
				.filter(thread -> GpuThreadContext.idOf(thread).equals(threadId)).findFirst();
		List<String> conditions = new ArrayList<>();
		gpu.ifPresent(thread -> conditions.add(Expressions.only(thread.block(), thread.thread())));
		if (condition != null && !condition.isBlank()) {
			conditions.add(gpu.isPresent() ? "(" + condition + ")" : condition);
		}
		MIBreakInsert insert = new MIBreakInsert(context, temporary, hardware, null, ignoreCount, location,
				gpu.isPresent() ? ANY_THREAD : threadId, disabled, tracepoint, true);
		// Run to Line may go from a GPU thread to a line of the host.
		return conditions.isEmpty() ? insert
				: new ConditionalInsert(context, insert, String.join(" && ", conditions), temporary && gpu.isPresent());
	}

	@Override
	public ICommand<MIInfo> createMIBreakCondition(IBreakpointsTargetDMContext context, String number,
			String condition) {
		return PlainCommands.of(context, ConditionalInsert.force(number, condition));
	}
}
