package dev.warpscope.ui.threads.map;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import dev.warpscope.core.threads.GridText;
import dev.warpscope.core.threads.LineGroup;
import dev.warpscope.core.threads.Ranges;
import dev.warpscope.core.threads.Site;
import dev.warpscope.core.threads.ThreadState;
import dev.warpscope.core.threads.ThreadStates;

/** Colours threads by the set that they are in: their source line, or their state. */
record Layers(List<Layer> layers) implements Colouring {
	/** Told apart by most people with a colour vision deficiency too. */
	private static final int[] PALETTE = {0x6DB6E8, 0xF0A73A, 0x3FB58E, 0xD98CB8, 0xEFE05A, 0x2F6FB5, 0xC8612C,
			0x8A6FD1, 0x9BB548, 0x7A5A46};
	private static final int FAULT_RED = 0xF2635A;

	record Layer(String name, Cell look, Ranges threads, boolean sampled) {
		Layer(LineGroup group, int colour) {
			this(group.place(), Cell.of(colour), group.threads(),
					group.sites().stream().anyMatch(site -> site.caller().filter(Site.Caller::sampled).isPresent()));
		}

		String describe(long start, long end) {
			String text = end - start == 1 ? name : Messages.COUNTED.text(name, threads.within(start, end).size());
			return sampled ? Messages.SAMPLED.text(text) : text;
		}
	}

	/** The odd lines and the commonest have a colour each; the rest share grey. */
	static Layers byLine(List<Site> sites) {
		List<LineGroup> groups = LineGroup.of(sites);
		List<LineGroup> named = groups.stream().limit(PALETTE.length)
				.sorted(Comparator.comparingLong(LineGroup::size).reversed()).toList();
		List<Layer> layers = new ArrayList<>();
		named.forEach(group -> layers.add(new Layer(group, PALETTE[layers.size()])));
		groups.stream().skip(PALETTE.length).forEach(group -> layers.add(new Layer(group, Cell.GREY)));
		return new Layers(layers);
	}

	static Layers byState(ThreadStates states) {
		return new Layers(Arrays.stream(ThreadState.values()).map(state -> new Layer(state.label(), switch (state) {
		case ACTIVE -> Cell.of(PALETTE[0]);
		case DIVERGENT -> Cell.of(PALETTE[1], Cell.Mark.DIVERGENT);
		case FAULTED -> Cell.of(FAULT_RED, Cell.Mark.FAULTED);
		}, states.in(state), false)).filter(layer -> !layer.threads().isEmpty()).toList());
	}

	@Override
	public Cell look(long start, long end) {
		return new Cell(layers.stream().map(layer -> new Cell.Band(layer.look().bands().get(0).colour(),
				layer.threads().within(start, end).size())).filter(band -> band.weight() > 0).toList(), Set.of());
	}

	@Override
	public String describe(long start, long end) {
		return layers.stream().filter(layer -> !layer.threads().within(start, end).isEmpty())
				.map(layer -> layer.describe(start, end)).collect(Collectors.joining(", "));
	}

	@Override
	public List<Key> legend() {
		return layers.stream().map(layer -> new Key(layer.look(),
				Messages.COUNTED.text(layer.name(), GridText.number(layer.threads().size())))).toList();
	}
}
