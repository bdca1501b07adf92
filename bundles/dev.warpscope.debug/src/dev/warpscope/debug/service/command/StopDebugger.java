package dev.warpscope.debug.service.command;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.warpscope.core.model.FrameRef;
import dev.warpscope.gdb.mi.Debugger;
import dev.warpscope.gdb.mi.DebuggerException;
import dev.warpscope.gdb.mi.DebuggerException.Kind;
import dev.warpscope.gdb.mi.MiCommand;
import dev.warpscope.gdb.mi.MiReply;

/**
 * The debugger for the length of one stop. Requests wait here and only a few are with DSF at a time: enough to keep
 * cuda-gdb busy, and few enough that a step never waits behind a long search.
 */
final class StopDebugger implements Debugger {
	private static final int WINDOW = 32;
	/** Refilling in batches wakes DSF's threads less often than a request for each answer would. */
	private static final int REFILL_AT = WINDOW / 2;

	private final CudaControl control;
	private final Queue<Request> waiting = new ArrayDeque<>();
	private final HeadStart headStart = new HeadStart();
	private ScheduledFuture<?> alarm;
	private DebuggerException end;
	private boolean paused;
	private boolean scheduled;
	private int underWay;

	private record Request(Supplier<List<CompletableFuture<MiReply>>> sender,
			List<CompletableFuture<MiReply>> replies, boolean slow) {
	}

	StopDebugger(CudaControl control) {
		this.control = control;
	}

	/** A debugger that refuses everything, for when there is no stop. */
	static StopDebugger over(Kind why) {
		StopDebugger debugger = new StopDebugger(null);
		debugger.expire(why);
		return debugger;
	}

	@Override
	public CompletableFuture<MiReply> send(MiCommand command) {
		return add(() -> List.of(control.post(command)), List.of(command)).get(0);
	}

	@Override
	public List<CompletableFuture<MiReply>> send(FrameRef frame, List<MiCommand> commands) {
		return add(() -> control.direct().send(frame, commands), commands);
	}

	@Override
	public synchronized CompletableFuture<Void> afterHeadStart() {
		long delay = end == null ? headStart.remaining() : 0;
		if (delay == 0) {
			return CompletableFuture.completedFuture(null);
		}
		return CompletableFuture
				.supplyAsync(this::afterHeadStart, CompletableFuture.delayedExecutor(delay, TimeUnit.NANOSECONDS))
				.thenCompose(later -> later);
	}

	/** Holds requests back while it is open whether the program will run, or lets them go on. */
	void setPaused(boolean pause) {
		synchronized (this) {
			paused = pause;
		}
		pump();
	}

	/** One of CDT's own views has asked something. */
	synchronized void noteQuestion() {
		headStart.noteQuestion();
	}

	/** Fails all that waits and all that comes. */
	void expire(Kind why) {
		DebuggerException failure = new DebuggerException(why,
				(why == Kind.STALE ? Messages.NOT_STOPPED : Messages.LAUNCH_ENDED).text());
		List<Request> dropped;
		synchronized (this) {
			end = failure;
			dropped = List.copyOf(waiting);
			waiting.clear();
		}
		dropped.forEach(request -> request.replies.forEach(reply -> reply.completeExceptionally(failure)));
	}

	private synchronized List<CompletableFuture<MiReply>> add(Supplier<List<CompletableFuture<MiReply>>> sender,
			List<MiCommand> commands) {
		int count = commands.size();
		List<CompletableFuture<MiReply>> replies = Stream.generate(CompletableFuture<MiReply>::new).limit(count)
				.toList();
		if (end != null) {
			replies.forEach(reply -> reply.completeExceptionally(end));
		} else if (count > 0) {
			waiting.add(new Request(sender, replies, commands.stream().anyMatch(HeadStart::isSlow)));
			schedule();
		}
		return replies;
	}

	private void schedule() {
		if (scheduled || underWay > REFILL_AT) {
			return;
		}
		scheduled = true;
		try {
			control.getExecutor().execute(this::pump);
		} catch (RejectedExecutionException e) {
			expire(Kind.GONE);
		}
	}

	private void pump() {
		for (Request request = next(); request != null; request = next()) {
			if (request.replies.stream().allMatch(CompletableFuture::isCancelled)) {
				finished();
				continue;
			}
			if (isBusy()) {
				control.briefFrames().turnOn();
			}
			List<CompletableFuture<MiReply>> sent = request.sender.get();
			sent.get(sent.size() - 1).whenComplete((reply, failure) -> finished());
			for (int i = 0; i < sent.size(); i++) {
				relay(sent.get(i), request.replies.get(i));
			}
		}
	}

	private synchronized Request next() {
		scheduled = false;
		if (paused || underWay >= WINDOW || waiting.isEmpty()) {
			return null;
		}
		long delay = waiting.element().slow ? headStart.remaining() : 0;
		if (delay > 0) {
			if (alarm == null || alarm.getDelay(TimeUnit.NANOSECONDS) <= 0) {
				alarm = control.getExecutor().schedule(this::pump, delay, TimeUnit.NANOSECONDS);
			}
			return null;
		}
		underWay++;
		return waiting.remove();
	}

	private synchronized boolean isBusy() {
		return waiting.size() >= REFILL_AT;
	}

	private synchronized void finished() {
		underWay--;
		if (underWay == 0) {
			control.briefFrames().turnOff();
		}
		if (!waiting.isEmpty()) {
			schedule();
		}
	}

	private static void relay(CompletableFuture<MiReply> from, CompletableFuture<MiReply> to) {
		from.whenComplete((reply, failure) -> {
			if (failure == null) {
				to.complete(reply);
			} else {
				to.completeExceptionally(failure);
			}
		});
	}
}
