package dev.warpscope.tests.support;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;

import org.eclipse.cdt.dsf.concurrent.DataRequestMonitor;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.IExpressions;
import org.eclipse.cdt.dsf.debug.service.IFormattedValues;
import org.eclipse.cdt.dsf.debug.service.IFormattedValues.FormattedValueDMData;
import org.eclipse.cdt.dsf.debug.service.IProcesses;
import org.eclipse.cdt.dsf.debug.service.IRunControl;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IContainerDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IExecutionDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.StepType;
import org.eclipse.cdt.dsf.debug.service.IStack;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMData;
import org.eclipse.cdt.dsf.gdb.launching.GdbLaunch;
import org.eclipse.cdt.dsf.mi.service.MIStack;
import org.eclipse.cdt.dsf.service.DsfServicesTracker;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.debug.core.ILaunch;
import org.osgi.framework.FrameworkUtil;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.ThreadRef;
import dev.warpscope.debug.service.CudaProcesses;
import dev.warpscope.debug.service.command.Dsf;

/** A launch's DSF services, asked as CDT's own views and buttons ask them. */
public final class DebugServices {
	private final DsfSession dsf;

	public DebugServices(ILaunch launch) {
		dsf = ((GdbLaunch) launch).getSession();
	}

	/** Makes a request of a service, on the executor. */
	public <S, T> CompletableFuture<T> request(Class<S> type, BiConsumer<S, DataRequestMonitor<T>> request) {
		return CompletableFuture
				.supplyAsync(() -> Dsf.<T>ask(done -> request.accept(service(type), done)), dsf.getExecutor())
				.thenCompose(Function.identity());
	}

	/** Makes a request, and waits for the answer. */
	public <S, T> T ask(Class<S> type, BiConsumer<S, DataRequestMonitor<T>> request) {
		return Wait.get(request(type, request));
	}

	public IContainerDMContext process() {
		return ask(IProcesses.class, (processes, done) -> done.done(((CudaProcesses) processes).process()));
	}

	public IExecutionDMContext thread(ThreadRef thread) {
		return ask(IProcesses.class, (processes, done) -> done.done(((CudaProcesses) processes).contextOf(thread)));
	}

	public List<IDMContext> threads() {
		IContainerDMContext process = process();
		return List.of(this.<IProcesses, IDMContext[]>ask(IProcesses.class,
				(processes, done) -> processes.getProcessesBeingDebugged(process, done)));
	}

	public IFrameDMContext frame(FrameRef frame) {
		IExecutionDMContext thread = thread(frame.thread());
		return ask(MIStack.class, (stack, done) -> done.done(stack.createFrameDMContext(thread, frame.level())));
	}

	public IFrameDMData frameData(FrameRef frame) {
		IFrameDMContext context = frame(frame);
		return ask(IStack.class, (stack, done) -> stack.getFrameData(context, done));
	}

	/** The value as the Variables view, the Expressions view and the hover get it. */
	public CompletableFuture<String> value(IFrameDMContext frame, String expression, String format) {
		return this.<IExpressions, FormattedValueDMData>request(IExpressions.class,
				(values, done) -> values.getFormattedExpressionValue(
						values.getFormattedValueContext(values.createExpression(frame, expression), format), done))
				.thenApply(FormattedValueDMData::getFormattedValue);
	}

	public String value(FrameRef frame, String expression) {
		return Wait.get(value(frame(frame), expression, IFormattedValues.NATURAL_FORMAT));
	}

	public void assign(FrameRef frame, String expression, String value) {
		IFrameDMContext context = frame(frame);
		ask(IExpressions.class, (values, done) -> values.writeExpression(values.createExpression(context, expression),
				value, IFormattedValues.NATURAL_FORMAT, done));
	}

	public void step(ThreadRef thread, StepType type) {
		IExecutionDMContext context = thread(thread);
		ask(IRunControl.class, (run, done) -> run.step(context, type, done));
	}

	public void resume() {
		IContainerDMContext process = process();
		ask(IRunControl.class, (run, done) -> run.resume(process, done));
	}

	private <S> S service(Class<S> type) {
		DsfServicesTracker services = new DsfServicesTracker(
				FrameworkUtil.getBundle(GdbLaunch.class).getBundleContext(), dsf.getId());
		try {
			return services.getService(type);
		} finally {
			services.dispose();
		}
	}
}
