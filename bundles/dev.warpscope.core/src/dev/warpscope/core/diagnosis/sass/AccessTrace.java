package dev.warpscope.core.diagnosis.sass;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a function computed the address of one instruction, and which registers still hold parts of that where the warp
 * stopped. The faulting instruction's own registers often do not: a load overwrites them, and the warp runs on.
 */
public final class AccessTrace {
	final Instruction instruction;
	final Operands.Pair address;
	final Value executed;
	final Map<Value, String> holders;
	private final boolean straight;

	/**
	 * Traces an access.
	 *
	 * @param callers the frames below the faulting function, outermost first
	 * @param stop where the thread stopped, if that is in the same call of the function
	 */
	public AccessTrace(List<Place> callers, Place fault, Optional<Place> stop) {
		RegisterFile registers = new RegisterFile();
		for (Place caller : callers) {
			Optional<Place> call = caller.previous().filter(before -> before.instruction().is("CALL"));
			registers = call.isEmpty() ? new RegisterFile()
					: new Walk(caller.code(), registers, call.get().position()).to(call.get().position());
		}
		int position = fault.position();
		int end = stop.map(Place::position).orElse(position);
		Walk walk = new Walk(fault.code(), registers, Math.max(position, end));
		registers = walk.to(position);
		instruction = fault.instruction();
		Operands operands = new Operands(registers);
		address = operands.address(instruction);
		executed = walk.reached().and(operands.word(instruction.guard()));
		List<Instruction> since = since(fault, end);
		straight = stop.isPresent() && end > position && since.stream().noneMatch(Instruction::transfersControl);
		since.forEach(later -> operands.registers().forget(later.results()));
		holders = stop.isPresent() ? registers.holders() : Map.of();
	}

	/** Whether the threads that are together at the stop are exactly those that were together at the fault. */
	public boolean isStraight() {
		return straight;
	}

	/** All that may have run from the fault on, a loop as a whole once the thread has gone round it or left it. */
	private static List<Instruction> since(Place fault, int stop) {
		int from = fault.position();
		int to = stop;
		for (Listing.Loop loop : fault.code().loopsAround(fault.position())) {
			if (stop > loop.last() || stop <= fault.position()) {
				from = Math.min(from, loop.first());
				to = Math.max(to, loop.last() + 1);
			}
		}
		return fault.code().between(to > from ? from : 0, to > from ? to : Integer.MAX_VALUE);
	}
}
