package dev.warpscope.ui.history.stops;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.warpscope.core.InputException;
import dev.warpscope.core.array.ArrayLayout;
import dev.warpscope.core.array.ElementType;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.debug.record.SessionRecord;
import dev.warpscope.debug.record.WatchedArray;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.gdb.data.ArraySpec;
import dev.warpscope.gdb.data.FoundArray;
import dev.warpscope.gdb.data.Member;
import dev.warpscope.gdb.data.Space;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.recorder.record.Allocation;
import dev.warpscope.ui.arrays.ArrayLookup;

/** What a user asks to watch. Where neither they nor the type give a length, the record of allocations does. */
public record WatchRequest(ArraySpec spec, WatchedArray.Event event) {
	private static final Pattern ADDRESS = Pattern.compile("0x(\\p{XDigit}{1,16})");
	private static final Set<Space> ON_DEVICE = EnumSet.of(Space.GLOBAL, Space.MANAGED);

	/** An array as far as its expression tells. Unless it is sized, its first length is a guess. */
	private record Place(long address, ArrayLayout layout, List<Member> members, boolean sized, Space space) {
	}

	/** Finds the memory. This blocks. */
	public WatchedArray resolve(CudaSession session, BooleanSupplier cancelled) throws InputException {
		Place place = place(session, cancelled);
		Optional<Allocation> allocation = SessionRecord.read(session)
				.flatMap(recording -> recording.certainAllocationAt(place.address(), Long.MAX_VALUE));
		if (allocation.isEmpty() && !ON_DEVICE.contains(place.space())) {
			throw new InputException(Messages.NOT_ON_DEVICE.text(spec.expression(), place.space().label()));
		} else if (allocation.isEmpty() && !place.sized()) {
			throw new InputException(Messages.NO_LENGTH.text(spec.expression()));
		} else if (allocation.flatMap(Allocation::freed).isPresent()) {
			throw new InputException(Messages.WAS_FREED.text(spec.expression()));
		}
		long room = allocation.map(known -> known.bytesFrom(place.address())).orElse(Long.MAX_VALUE);
		List<Long> shape = new ArrayList<>(place.layout().shape());
		if (!place.sized()) {
			shape.set(0, Math.max(1, room / place.layout().strides().get(0)));
		}
		WatchedArray array = new WatchedArray(spec.expression(), place.address(),
				ArrayLayout.of(place.layout().type(), shape, place.layout().strides()), place.members(), event);
		if (array.bytes() > room) {
			throw new InputException(Messages.PAST_THE_END.text(spec.expression(), NumberText.count(array.bytes()),
					NumberText.count(room)));
		}
		return array;
	}

	private Place place(CudaSession session, BooleanSupplier cancelled) throws InputException {
		Matcher address = ADDRESS.matcher(spec.expression());
		boolean plain = spec.shape().isEmpty() && spec.strides().isEmpty() && spec.pitch().isEmpty();
		if (address.matches() && plain) {
			// This needs no debugger, so the program may be running.
			return new Place(Long.parseUnsignedLong(address.group(1), 16),
					ArrayLayout.packed(spec.type().orElse(ElementType.UINT8), List.of(1L)), List.of(), false,
					Space.GLOBAL);
		}
		try {
			return placeOf(ArrayLookup.find(session, spec, cancelled));
		} catch (IOException | DebuggerException e) {
			throw new InputException(Messages.NOT_FOUND.text(spec.expression(), e.getMessage()), e);
		}
	}

	/** The recorder looks at every byte of a range, so all of them must be numbers of the array. */
	private Place placeOf(FoundArray found) throws InputException {
		ArrayLayout layout = found.data().layout();
		long step = layout.strides().get(layout.rank() - 1);
		List<Member> members = found.member().isPresent() && spec.member().isEmpty() ? found.members() : List.of();
		boolean filled = step == (long) Math.max(1, members.size()) * layout.type().size();
		if (!members.isEmpty() && (!filled || members.stream().anyMatch(member -> member.type() != layout.type()))) {
			throw new InputException(Messages.MIXED_MEMBERS.text(spec.expression()));
		} else if (!filled || !layout.strides().equals(ArrayLayout.stridesOf(layout.shape(), step))) {
			throw new InputException(Messages.HAS_GAPS.text(spec.expression()));
		}
		return new Place(found.data().address(), layout, members, found.sized() || !spec.shape().isEmpty(),
				found.space());
	}
}
