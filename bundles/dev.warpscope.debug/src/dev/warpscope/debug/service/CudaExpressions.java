package dev.warpscope.debug.service;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

import org.eclipse.cdt.dsf.concurrent.DataRequestMonitor;
import org.eclipse.cdt.dsf.datamodel.DMContexts;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.ISuspendedDMEvent;
import org.eclipse.cdt.dsf.debug.service.command.ICommand;
import org.eclipse.cdt.dsf.debug.service.command.ICommandResult;
import org.eclipse.cdt.dsf.debug.service.command.ICommandToken;
import org.eclipse.cdt.dsf.mi.service.MIStack;
import org.eclipse.cdt.dsf.mi.service.MIVariableManager;
import org.eclipse.cdt.dsf.service.DsfServiceEventHandler;
import org.eclipse.cdt.dsf.service.DsfServicesTracker;
import org.eclipse.cdt.dsf.service.DsfSession;

import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.stack.ArgumentVariable;
import dev.warpscope.debug.stack.KernelArguments;

/** Expressions whose variable objects last for one stop, since each is tied to a frame level of that stop. */
public final class CudaExpressions extends ReadableExpressions {
	CudaExpressions(DsfSession dsf) {
		super(dsf);
	}

	@Override
	public void getFormattedExpressionValue(FormattedValueDMContext context,
			DataRequestMonitor<FormattedValueDMData> monitor) {
		new UnreliableValues(getServicesTracker()).answer(context,
				done -> readValue(context, done), monitor);
	}

	/** A kernel's argument shows its own name and type, and not those of the cast that stands for it. */
	@Override
	public void getExpressionData(IExpressionDMContext context, DataRequestMonitor<IExpressionDMData> monitor) {
		super.getExpressionData(context, Dsf.<IExpressionDMData>whenDone(answer -> {
			if (!answer.isSuccess() || !(answer.getData() instanceof ExpressionDMData data)) {
				Dsf.forward(answer, monitor);
				return;
			}
			Dsf.answer(argumentsIn(context).thenApply(arguments -> new ExpressionDMData(
					arguments.fromDebugger(data.getName()),
					arguments.named(context.getExpression()).map(ArgumentVariable::type).orElse(data.getTypeName()),
					data.hasChildren() ? 1 : 0, data.isEditable(), data.getBasicType())), monitor);
		}));
	}

	/** A write to an unreliable variable would change whatever has taken its register. */
	@Override
	public void canWriteExpression(IExpressionDMContext context, DataRequestMonitor<Boolean> monitor) {
		Dsf.answer(new UnreliableValues(getServicesTracker()).cause(context)
				.thenCompose(callee -> callee.isPresent() ? CompletableFuture.completedFuture(false)
						: Dsf.<Boolean>ask(done -> super.canWriteExpression(context, done))), monitor);
	}

	@Override
	protected MIVariableManager createMIVariableManager() {
		return new Variables(getSession(), getServicesTracker());
	}

	/** Among the kernel's arguments a pointer says what it points into, and a struct shows words, not its offset. */
	private void readValue(FormattedValueDMContext context, DataRequestMonitor<FormattedValueDMData> monitor) {
		IExpressionDMContext expression = DMContexts.getAncestorOfType(context, IExpressionDMContext.class);
		if (expression == null || !Set.of(NATURAL_FORMAT, DETAILS_FORMAT).contains(context.getFormatID())) {
			super.getFormattedExpressionValue(context, monitor);
			return;
		}
		boolean brief = NATURAL_FORMAT.equals(context.getFormatID());
		argumentsIn(context).thenAccept(arguments -> arguments.named(expression.getExpression())
				.flatMap(argument -> brief ? argument.pointer().or(argument::firstWords) : argument.pointer())
				.map(FormattedValueDMData::new)
				.ifPresentOrElse(monitor::done, () -> super.getFormattedExpressionValue(context, monitor)));
	}

	private CompletableFuture<KernelArguments> argumentsIn(IDMContext context) {
		return getServicesTracker().getService(MIStack.class) instanceof CudaStack stack ? stack.argumentsIn(context)
				: CompletableFuture.completedFuture(KernelArguments.NONE);
	}

	/** Discards objects where CDT would update them. It is public for DSF's event dispatch. */
	public static final class Variables extends MIVariableManager {
		private static final int KEPT = 256;

		private final Queue<Runnable> deletions = new ArrayDeque<>();
		private int stops;

		Variables(DsfSession dsf, DsfServicesTracker services) {
			super(dsf, services);
		}

		/** A refusal that a later stop has overtaken is asked again: CDT would keep it as that stop's answer. */
		@Override
		public <V extends ICommandResult> ICommandToken queueCommand(ICommand<V> command,
				DataRequestMonitor<V> monitor) {
			int askedAt = stops;
			return super.queueCommand(command, Dsf.<V>whenDone(answer -> {
				if (!answer.isSuccess() && stops != askedAt) {
					queueCommand(command, monitor);
				} else {
					Dsf.forward(answer, monitor);
				}
			}));
		}

		@Override
		public void markAllOutOfDate() {
			super.markAllOutOfDate();
			// Only remove() also deletes the object in the debugger.
			List.copyOf(getLRUCache().keySet()).forEach(getLRUCache()::remove);
		}

		/** Children that arrived after their root was discarded go too. */
		@Override
		@DsfServiceEventHandler
		public void eventDispatched(ISuspendedDMEvent event) {
			stops++;
			markAllOutOfDate();
		}

		@Override
		protected MIRootVariableObject createRootVariableObject(VariableObjectId id) {
			return new MIRootVariableObject(id) {
				/** Later: a request under way still names the object, and CDT would never finish it. */
				@Override
				public void deleteInGdb() {
					deletions.add(super::deleteInGdb);
					if (deletions.size() > KEPT) {
						deletions.remove().run();
					}
				}
			};
		}
	}
}
