package dev.warpscope.ui.threads.map;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.RGB;

/** Pixels that cells are drawn into. Thousands of cells take far less time this way than as calls to the toolkit. */
final class Raster {
	private static final int CHANNELS = 3;
	private static final int CHANNEL = 0xFF;
	private static final int WHITE = 0xFFFFFF;
	private static final int DARK_BELOW = 110;
	/** However few its threads, a stripe is this high: the odd ones out are what the map is for. */
	private static final int THINNEST_BAND = 2;

	private final int width;
	private final int height;
	private final byte[] data;
	private final int background;
	private final Map<Cell, byte[]> drawn = new HashMap<>();
	private final int side;

	/** A raster for cells of one side. */
	Raster(int width, int height, int side, RGB ground) {
		this.width = width;
		this.height = height;
		this.side = side;
		background = (ground.red << Byte.SIZE | ground.green) << Byte.SIZE | ground.blue;
		data = new byte[width * height * CHANNELS];
		for (int x = 0; x < width; x++) {
			put(data, x, background);
		}
		for (int y = 1; y < height; y++) {
			System.arraycopy(data, 0, data, y * width * CHANNELS, width * CHANNELS);
		}
	}

	/** Draws a cell that lies wholly inside. */
	void draw(Cell cell, int left, int top) {
		byte[] pixels = drawn.computeIfAbsent(cell, this::pixels);
		for (int y = 0; y < side; y++) {
			System.arraycopy(pixels, y * side * CHANNELS, data, ((top + y) * width + left) * CHANNELS, side * CHANNELS);
		}
	}

	ImageData image() {
		return new ImageData(width, height, CHANNELS * Byte.SIZE,
				new PaletteData(CHANNEL << 2 * Byte.SIZE, CHANNEL << Byte.SIZE, CHANNEL), 1, data);
	}

	private byte[] pixels(Cell cell) {
		byte[] pixels = new byte[side * side * CHANNELS];
		int[] rows = rows(cell.bands());
		for (int y = 0; y < side; y++) {
			int ink = cell.bands().isEmpty() ? Cell.GREY : inkOn(rows[y]);
			for (int x = 0; x < side; x++) {
				boolean covered = false;
				for (Cell.Mark mark : cell.marks()) {
					covered |= mark.covers(x, y, side);
				}
				put(pixels, y * side + x, covered ? ink : rows[y]);
			}
		}
		return pixels;
	}

	private int[] rows(List<Cell.Band> bands) {
		int[] rows = new int[side];
		Arrays.fill(rows, background);
		long total = bands.stream().mapToLong(Cell.Band::weight).sum();
		int least = bands.isEmpty() ? 0 : Math.min(THINNEST_BAND, side / bands.size());
		long before = 0;
		int top = 0;
		for (int i = 0; i < bands.size(); i++) {
			before += bands.get(i).weight();
			int bottom = (i + 1) * least + (int) ((side - bands.size() * least) * before / total);
			Arrays.fill(rows, top, bottom, bands.get(i).colour());
			top = bottom;
		}
		return rows;
	}

	private static int inkOn(int colour) {
		int red = colour >> 2 * Byte.SIZE;
		int green = colour >> Byte.SIZE & CHANNEL;
		return (red + 2 * green + (colour & CHANNEL)) / 4 < DARK_BELOW ? WHITE : 0;
	}

	private static void put(byte[] target, int pixel, int colour) {
		target[pixel * CHANNELS] = (byte) (colour >> 2 * Byte.SIZE);
		target[pixel * CHANNELS + 1] = (byte) (colour >> Byte.SIZE);
		target[pixel * CHANNELS + 2] = (byte) colour;
	}
}
