package dev.warpscope.ui.debugview;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

import org.eclipse.cdt.dsf.concurrent.ImmediateDataRequestMonitor;
import org.eclipse.cdt.dsf.debug.service.IExpressions.IExpressionDMContext;
import org.eclipse.cdt.dsf.debug.service.IExpressions2.ICastedExpressionDMContext;
import org.eclipse.cdt.dsf.debug.service.IFormattedValues;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.IDebugVMConstants;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.numberformat.FormattedValueVMUtil;
import org.eclipse.cdt.dsf.gdb.internal.ui.viewmodel.GdbVariableVMProvider;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.cdt.dsf.ui.viewmodel.AbstractVMAdapter;
import org.eclipse.cdt.dsf.ui.viewmodel.IVMModelProxy;
import org.eclipse.cdt.dsf.ui.viewmodel.datamodel.IDMVMContext;
import org.eclipse.cdt.dsf.ui.viewmodel.update.AutomaticUpdatePolicy;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IModelProxy;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IPresentationContext;
import org.eclipse.jface.viewers.TreePath;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.debug.service.command.GpuThreadContext;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.session.SessionListener;
import dev.warpscope.ui.common.Ui;

/**
 * CDT's Variables view, which shows the numbers that a step has changed the moment it ends. CDT's own refresh takes
 * several times as long as a short step; it follows as ever, and brings members, strings and other formats.
 */
final class VariablesViewModel extends GdbVariableVMProvider {
	/** Where the platform's viewer keeps a row's texts, to show them again while it reloads the row. */
	private static final String TEXTS = "PREV_LABEL_KEY";

	private final SessionListener steps = new Steps();
	/** A view that is hidden has no input, and so no proxy that is not disposed. */
	private final List<IVMModelProxy> inputs = new CopyOnWriteArrayList<>();
	private Optional<CudaSession> session = Optional.empty();

	VariablesViewModel(AbstractVMAdapter adapter, IPresentationContext context, DsfSession dsf) {
		super(adapter, context, dsf);
	}

	@Override
	public IModelProxy createModelProxy(Object element, IPresentationContext context) {
		IModelProxy proxy = super.createModelProxy(element, context);
		inputs.removeIf(known -> known == proxy || known.isDisposed());
		inputs.add((IVMModelProxy) proxy);
		// The view may ask for this model before the launch has a session.
		if (session.isEmpty()) {
			session = CudaSessions.of(element);
			session.ifPresent(found -> found.addListener(steps));
		}
		return proxy;
	}

	@Override
	public void dispose() {
		session.ifPresent(found -> found.removeListener(steps));
		session = Optional.empty();
		inputs.clear();
		super.dispose();
	}

	private Optional<IVMModelProxy> showing(FrameRef frame) {
		return inputs.stream().filter(proxy -> !proxy.isDisposed()
				&& proxy.getRootElement() instanceof IDMVMContext input
				&& input.getDMContext() instanceof IFrameDMContext shown
				&& GpuThreadContext.frameOf(shown).equals(Optional.of(frame))).findFirst();
	}

	/** Changes nothing unless the rows are those of the new stop, which they are not if the step has left a scope. */
	private void show(IVMModelProxy input, Map<String, Optional<String>> values) {
		int column = Optional.ofNullable(getPresentationContext().getColumns())
				.map(columns -> Arrays.asList(columns).indexOf(IDebugVMConstants.COLUMN_ID__VALUE)).orElse(-1);
		if (column < 0 || !(getActiveUpdatePolicy() instanceof AutomaticUpdatePolicy) || input.getViewer() == null
				|| !(input.getViewer().getControl() instanceof Tree tree) || tree.isDisposed()
				|| tree.getItemCount() != values.size()) {
			return;
		}
		Map<TreeItem, Optional<String>> rows = new HashMap<>();
		for (TreeItem item : tree.getItems()) {
			// A row that was never in sight has no element yet.
			if (item.getData() instanceof IDMVMContext row
					&& row.getDMContext() instanceof IExpressionDMContext variable
					&& !(variable instanceof ICastedExpressionDMContext)) {
				if (!values.containsKey(variable.getExpression())) {
					return;
				}
				rows.put(item, values.get(variable.getExpression()));
			}
		}
		rows.forEach((item, value) -> value.ifPresent(text -> write(input, item, column, text)));
	}

	private void write(IVMModelProxy input, TreeItem item, int column, String value) {
		// Reading has a row that was just cleared reloaded. Writing alone would leave its other cells blank for good.
		if (value.equals(item.getText(column)) || !(item.getData() instanceof IDMVMContext row)
				|| !(item.getData(TEXTS) instanceof String[] texts) || column >= texts.length) {
			return;
		}
		// CDT answers at once.
		getActiveFormat(getPresentationContext(), row.getVMNode(), input.getViewerInput(),
				new TreePath(new Object[] {row}), new ImmediateDataRequestMonitor<>() {
					@Override
					protected void handleSuccess() {
						if (IFormattedValues.NATURAL_FORMAT.equals(getData() != null ? getData()
								: FormattedValueVMUtil.getPreferredFormat(getPresentationContext()))) {
							texts[column] = value;
							item.setText(column, value);
						}
					}
				});
	}

	private final class Steps implements SessionListener {
		@Override
		public boolean showsVariablesOf(FrameRef frame) {
			return showing(frame).isPresent();
		}

		@Override
		public void stepEnding(FrameRef frame, Map<String, Optional<String>> values) {
			Ui.later(() -> showing(frame).ifPresent(input -> show(input, values)));
		}
	}
}
