package dev.warpscope.ui.threads.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.LocalResourceManager;
import org.eclipse.jface.resource.ResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

import dev.warpscope.ui.threads.Icon;
import dev.warpscope.ui.threads.Scene;

/**
 * Shows nodes in a tree. It asks for a row's children only while the row is open, fills few rows in each turn of the
 * UI thread, and reuses its items, so that what the user opened and scrolled to stays put from stop to stop.
 */
final class NodeTree {
	private static final int BATCH = 36;
	private static final String PATH = "path";

	private final Tree tree;
	private final Map<Icon, Image> images = new EnumMap<>(Icon.class);
	private final ResourceManager resources;
	/** The rows that the user has opened or closed, by the keys that lead to them. */
	private final Map<String, Boolean> chosen = new HashMap<>();
	private Scene scene;
	private Optional<Runnable> seeking = Optional.empty();

	NodeTree(Composite parent) {
		tree = new Tree(parent, SWT.MULTI);
		resources = new LocalResourceManager(JFaceResources.getResources(), tree);
		tree.addListener(SWT.Expand, event -> {
			chosen.put(path((TreeItem) event.item), true);
			load((TreeItem) event.item);
		});
		tree.addListener(SWT.Collapse, event -> chosen.put(path((TreeItem) event.item), false));
	}

	Tree control() {
		return tree;
	}

	/** Shows a scene. To seek is to open down to the selected thread and scroll to it; {@code found} runs then. */
	void show(Scene shown, List<Node> roots, boolean seek, Runnable found) {
		scene = shown;
		seeking = Optional.of(found).filter(task -> seek);
		fill(null, roots, 0);
	}

	void clear() {
		scene = null;
		chosen.clear();
		tree.removeAll();
	}

	/** The rows that are selected in the tree. */
	List<Node> selection() {
		return Arrays.stream(tree.getSelection()).map(TreeItem::getData).filter(Node.class::isInstance)
				.map(Node.class::cast).toList();
	}

	private void load(TreeItem item) {
		if (item.getData() instanceof Node node && scene != null && !scene.isOver()) {
			node.children().ifPresent(source -> fillWhen(source.get(), item, 0));
		}
	}

	/** Fills a level from an index on, a batch in each turn. */
	private void fill(TreeItem parent, List<Node> nodes, int from) {
		TreeItem[] old = parent == null ? tree.getItems() : parent.getItems();
		List<TreeItem> items = new ArrayList<>();
		int end = Math.min(nodes.size(), from + BATCH);
		for (int i = from; i < end; i++) {
			TreeItem item = i < old.length ? old[i] : newItem(parent);
			update(item, nodes.get(i), (parent == null ? "" : path(parent)) + "/" + nodes.get(i).key());
			items.add(item);
		}
		Arrays.stream(old).skip(nodes.size()).forEach(TreeItem::dispose);
		if (parent != null && !parent.getExpanded() && chosen.getOrDefault(path(parent), true)) {
			parent.setExpanded(true);
		}
		items.forEach(this::openOrClose);
		if (end < nodes.size()) {
			fillWhen(CompletableFuture.completedFuture(nodes), parent, end);
		}
	}

	private void fillWhen(CompletableFuture<List<Node>> answer, TreeItem parent, int from) {
		Scene asked = scene;
		Object node = parent == null ? null : parent.getData();
		asked.when(answer, nodes -> {
			if (scene == asked && (parent == null || !parent.isDisposed() && parent.getData() == node)) {
				fill(parent, nodes, from);
			}
		});
	}

	private TreeItem newItem(TreeItem parent) {
		return parent == null ? new TreeItem(tree, SWT.NONE) : new TreeItem(parent, SWT.NONE);
	}

	private void update(TreeItem item, Node node, String path) {
		Node old = item.getData() instanceof Node known ? known : null;
		if (old == null || !old.label().equals(node.label()) || !old.details().equals(node.details())) {
			item.setText(node.details().isEmpty() ? node.label() : Messages.ROW.text(node.label(), node.details()));
		}
		if (old == null || old.icon() != node.icon()) {
			item.setImage(images.computeIfAbsent(node.icon(), icon -> (Image) resources.get(icon.descriptor())));
		}
		if (node.isCurrent() != (old != null && old.isCurrent())) {
			item.setFont(node.isCurrent() ? JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT)
					: null);
		}
		if (old != null && !path.equals(path(item))) {
			tree.deselect(item);
			item.removeAll();
		}
		item.setData(node);
		item.setData(PATH, path);
	}

	private void openOrClose(TreeItem item) {
		Node node = (Node) item.getData();
		boolean sought = seeking.isPresent() && node.isCurrent();
		if (node.children().isEmpty()) {
			item.removeAll();
			if (sought) {
				seeking.get().run();
				seeking = Optional.empty();
				reveal(item);
			}
			return;
		}
		if (sought) {
			chosen.remove(path(item), false);
		}
		boolean open = sought || chosen.getOrDefault(path(item), node.isOpen() || item.getExpanded());
		if (!open && item.getItemCount() > 0 && item.getItem(0).getData() != null) {
			item.removeAll();
		}
		if (item.getItemCount() == 0) {
			new TreeItem(item, SWT.NONE).setText(Messages.LOADING.text());
		}
		if (open) {
			load(item);
		}
	}

	/** Selects a row, and keeps the warp and the block that it is in above it if they are near. */
	private void reveal(TreeItem item) {
		TreeItem top = item;
		for (int above = 0; top.getParentItem() != null; top = top.getParentItem()) {
			above += top.getParentItem().indexOf(top) + 1;
			if (above >= tree.getClientArea().height / tree.getItemHeight() - 1) {
				break;
			}
		}
		tree.deselectAll();
		tree.select(item);
		tree.setTopItem(top);
	}

	private static String path(TreeItem item) {
		return String.valueOf(item.getData(PATH));
	}
}
