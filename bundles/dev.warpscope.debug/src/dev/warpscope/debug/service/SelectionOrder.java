package dev.warpscope.debug.service;

import java.util.concurrent.atomic.AtomicLong;

import org.eclipse.cdt.dsf.datamodel.AbstractDMEvent;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer.IGDBFocusChangedEvent;

/** Tells the Debug view to select a frame. */
public final class SelectionOrder extends AbstractDMEvent<IDMContext> implements IGDBFocusChangedEvent {
	private static final AtomicLong LATEST = new AtomicLong();

	private final long number = LATEST.incrementAndGet();

	SelectionOrder(IDMContext frame) {
		super(frame);
	}

	/**
	 * Whether a later one has been given, by any session. The view has a queue of events for each, so the order of a
	 * rank whose debugger is busy can arrive after a later one of another rank.
	 */
	public boolean isOvertaken() {
		return number != LATEST.get();
	}
}
