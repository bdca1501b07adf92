package dev.warpscope.tests.support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.IDebugView;
import org.eclipse.jface.viewers.AbstractTreeViewer;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.handlers.IHandlerService;

/** What the platform's debug views show. A row is its columns' texts, joined by {@code " | "}. */
public final class Trees {
	private Trees() {
	}

	/** The rows of a view that are not folded away. */
	public static List<String> rows(String viewId) {
		return Workbench.call(() -> items(tree(viewId).getItems()).stream().map(Trees::text).toList());
	}

	/** Waits for a row of a view that contains the text. */
	public static void awaitRow(String viewId, String text) {
		await(viewId, text, () -> rows(viewId));
	}

	/** Waits until the row that is selected in the Debug view contains the text. */
	public static void awaitSelection(String text) {
		String id = IDebugUIConstants.ID_DEBUG_VIEW;
		await(id, text, () -> Workbench.call(() -> Arrays.stream(tree(id).getSelection())
				.map(item -> (item.getParentItem() == null ? "" : text(item.getParentItem()) + " > ") + text(item))
				.toList()));
	}

	/** Selects the first matching row as a click would. */
	public static void select(String viewId, Predicate<String> row) {
		click(viewId, item -> row.test(text(item)));
	}

	/** Runs a command on the first matching row, before the view can restore an earlier selection. */
	public static void execute(String viewId, Predicate<String> row, String commandId) {
		Wait.until("the row to run a command on", () -> Workbench.call(() -> {
			Workbench.page().showView(viewId);
			if (rows(viewId).stream().noneMatch(row)) {
				return false;
			}
			select(viewId, row);
			Workbench.window().getService(IHandlerService.class).executeCommand(commandId, null);
			return true;
		}));
	}

	/**
	 * Clicks the Debug view's row for a frame. Its text cannot tell it: while the view catches up with a change of
	 * thread, a row may still stand for the same function in the thread before.
	 */
	public static void select(IFrameDMContext frame) {
		click(IDebugUIConstants.ID_DEBUG_VIEW,
				item -> frame.equals(Adapters.adapt(item.getData(), IFrameDMContext.class)));
	}

	private static void click(String viewId, Predicate<TreeItem> row) {
		Wait.until("the row to select", () -> Workbench.call(() -> {
			Tree tree = tree(viewId);
			return items(tree.getItems()).stream().filter(row).findFirst().map(item -> {
				tree.setSelection(item);
				tree.notifyListeners(SWT.Selection, null);
				return item;
			}).isPresent();
		}));
	}

	/** Opens the top rows of a view. */
	public static void expand(String viewId) {
		Workbench.run(() -> ((AbstractTreeViewer) viewer(viewId)).expandToLevel(2));
	}

	/** A view's viewer. Call this on the UI thread. */
	public static Viewer viewer(String viewId) {
		return ((IDebugView) Workbench.page().findView(viewId)).getViewer();
	}

	private static void await(String viewId, String text, Supplier<List<String>> rows) {
		try {
			Wait.until(text, () -> rows.get().stream().anyMatch(row -> row.contains(text)));
		} catch (AssertionError e) {
			Workbench.screenshot("missing-row");
			throw new AssertionError("no \"" + text + "\" in " + rows.get() + "; the view shows " + rows(viewId), e);
		}
	}

	private static Tree tree(String viewId) {
		return (Tree) viewer(viewId).getControl();
	}

	private static List<TreeItem> items(TreeItem[] roots) {
		List<TreeItem> all = new ArrayList<>();
		for (TreeItem item : roots) {
			all.add(item);
			if (item.getExpanded()) {
				all.addAll(items(item.getItems()));
			}
		}
		return all;
	}

	private static String text(TreeItem item) {
		return IntStream.range(0, Math.max(1, item.getParent().getColumnCount())).mapToObj(item::getText)
				.collect(Collectors.joining(" | "));
	}
}
