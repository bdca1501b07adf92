package dev.warpscope.ui.threads.map;

import java.util.List;
import java.util.stream.IntStream;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;

import dev.warpscope.ui.threads.Actions;

/** Says what each colour and shape of the map means. */
final class Legend {
	private static final int SWATCH = 15;
	private static final int MOST_KEYS = 60;

	private final Table table;
	private List<Colouring.Key> shown = List.of();

	Legend(Composite parent) {
		table = new Table(parent, SWT.SINGLE | SWT.HIDE_SELECTION);
		GridDataFactory.fillDefaults().grab(true, true).applyTo(table);
		Actions.name(table, Messages.LEGEND.text());
	}

	void show(List<Colouring.Key> keys) {
		if (keys.equals(shown)) {
			return;
		}
		shown = keys;
		table.removeAll();
		// Marks come last, and must not be cut off by a long list of lines.
		IntStream.range(0, keys.size()).filter(i -> i < MOST_KEYS || !keys.get(i).look().marks().isEmpty())
				.mapToObj(keys::get).forEach(this::add);
	}

	private void add(Colouring.Key key) {
		Raster raster = new Raster(SWATCH + 1, SWATCH + 1, SWATCH, table.getBackground().getRGB());
		raster.draw(key.look(), 0, 0);
		Image swatch = new Image(table.getDisplay(), raster.image());
		TableItem item = new TableItem(table, SWT.NONE);
		item.setText(key.text());
		item.setImage(swatch);
		item.addListener(SWT.Dispose, event -> swatch.dispose());
	}
}
