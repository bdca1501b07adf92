package dev.warpscope.debug.service.command;

import java.util.Optional;

import org.eclipse.cdt.dsf.datamodel.AbstractDMContext;
import org.eclipse.cdt.dsf.datamodel.DMContexts;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.IDisassembly.IDisassemblyDMContext;
import org.eclipse.cdt.dsf.debug.service.IProcesses.IThreadDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IContainerDMContext;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.cdt.dsf.mi.service.IMIExecutionDMContext;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.model.HostThreadId;
import dev.warpscope.core.model.ThreadRef;

/**
 * A GPU thread as a DSF execution context beside the host threads. Its coordinates are its identity, so that every
 * cache in DSF keeps GPU threads apart by itself.
 */
public final class GpuThreadContext extends AbstractDMContext
		implements IMIExecutionDMContext, IThreadDMContext, IDisassemblyDMContext {
	private final GpuThreadId thread;

	public GpuThreadContext(IContainerDMContext process, GpuThreadId thread) {
		super(process.getSessionId(), new IDMContext[] {process});
		this.thread = thread;
	}

	/** The GPU thread that a context belongs to. */
	public static Optional<GpuThreadContext> of(IDMContext context) {
		return Optional.ofNullable(DMContexts.getAncestorOfType(context, GpuThreadContext.class));
	}

	/** The frame that a context belongs to, on the host or a GPU; for a thread, its innermost. */
	public static Optional<FrameRef> frameOf(IDMContext context) {
		IFrameDMContext frame = DMContexts.getAncestorOfType(context, IFrameDMContext.class);
		int level = frame == null ? 0 : frame.getLevel();
		return Optional.ofNullable(DMContexts.getAncestorOfType(context, IMIExecutionDMContext.class))
				.map(GpuThreadContext::name).map(name -> name.frame(level));
	}

	/** The id under which DSF knows a GPU thread. It is no number, so that cuda-gdb could never take it for one. */
	static String idOf(GpuThreadId thread) {
		return "gpu" + thread.kernel() + thread.block() + thread.thread();
	}

	private static ThreadRef name(IMIExecutionDMContext context) {
		return context instanceof GpuThreadContext gpu ? gpu.thread
				: new HostThreadId(Integer.parseInt(context.getThreadId()));
	}

	public GpuThreadId thread() {
		return thread;
	}

	@Override
	public String getThreadId() {
		return idOf(thread);
	}

	@Override
	public boolean equals(Object other) {
		return other instanceof GpuThreadContext that && thread.equals(that.thread) && baseEquals(that);
	}

	@Override
	public int hashCode() {
		return baseHashCode() ^ thread.hashCode();
	}

	@Override
	public String toString() {
		return baseToString() + "." + getThreadId();
	}
}
