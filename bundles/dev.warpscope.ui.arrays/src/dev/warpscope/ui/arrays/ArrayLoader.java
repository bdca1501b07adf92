package dev.warpscope.ui.arrays;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPart;

import dev.warpscope.binary.cubin.CubinFile;
import dev.warpscope.core.array.MappedBytes;
import dev.warpscope.core.array.NumberText;
import dev.warpscope.core.array.Plane;
import dev.warpscope.core.model.FrameRef;
import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.session.AsyncTarget;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.stack.KernelArguments;
import dev.warpscope.gdb.data.ArrayResolver;
import dev.warpscope.gdb.data.Exchange;
import dev.warpscope.gdb.data.FrameReader;
import dev.warpscope.gdb.mi.Debugger;
import dev.warpscope.ui.common.Ui;

/** Fills a model with the array that a view asks for: finds it, and then reads all of it if it is not too large. */
final class ArrayLoader implements StopFollower.Listener {
	private final ArrayModel model;
	private final Supplier<ArrayRequest> request;
	private final StopFollower follower;
	private final Worker opener;
	private final Worker surveyor;
	private final Copies copies = new Copies();
	private final Exchange exchange = new Exchange();

	ArrayLoader(IWorkbenchPart part, Control root, ArrayModel model, Supplier<ArrayRequest> request) {
		this.model = model;
		this.request = request;
		opener = new Worker(Ui.whileAlive(root), model::explain, model::changed);
		surveyor = new Worker(Ui.whileAlive(root), model::remark, model::changed);
		follower = new StopFollower(part, root, this);
	}

	void start() {
		follower.start();
	}

	/** Finds and reads the array again. */
	void refresh() {
		follower.refresh();
	}

	/** Reads the whole of the array that is shown. */
	void survey() {
		OpenArray array = model.array().orElseThrow();
		Plane plane = model.plane();
		int stop = follower.stop();
		surveyor.start(Messages.READING, progress -> Survey.of(array, plane, progress), survey -> {
			survey.snapshot().ifPresent(snapshot -> copies.add(new Copies.Copy(stop, array, snapshot)));
			model.surveyed(survey);
		});
	}

	void keepSnapshot() {
		if (model.survey().flatMap(Survey::snapshot).isEmpty()) {
			model.remark(Messages.NOT_KEPT.text(NumberText.bytes(Survey.AUTOMATIC)));
			return;
		}
		copies.keepLatest();
		model.remark(Messages.KEPT.text());
		if (request.get().comparison().kind() == Comparison.Kind.SNAPSHOT) {
			refresh();
		}
	}

	List<Worker> workers() {
		return List.of(opener, surveyor);
	}

	boolean isDue() {
		return follower.isDue();
	}

	void dispose() {
		follower.dispose();
		outdated();
		model.array().ifPresent(OpenArray::close);
		copies.close();
		exchange.close();
	}

	@Override
	public void sessionChanged() {
		model.explain("");
		copies.forgetStops();
		copies.closeReplaced();
	}

	@Override
	public void outdated() {
		workers().forEach(Worker::cancel);
	}

	@Override
	public void resumed() {
		outdated();
		model.resumed();
	}

	@Override
	public void read() {
		ArrayRequest asked = request.get();
		Optional<CudaSession> session = follower.session();
		if (asked.spec().expression().isEmpty()) {
			model.explain(Messages.NO_EXPRESSION.text());
		} else if (session.isEmpty()) {
			model.explain(Messages.NO_SESSION.text());
		} else if (session.get().isEnded()) {
			model.explain(Messages.ENDED.text());
		} else {
			open(session.get(), asked);
		}
	}

	private void open(CudaSession session, ArrayRequest asked) {
		Debugger debugger = session.debugger();
		Optional<Stop> stop = session.stop();
		Optional<FrameRef> frame = session.selection();
		if (stop.isEmpty() || frame.isEmpty()) {
			model.explain(Messages.NO_STOP.text());
			return;
		}
		Copies.Earlier earlier = copies.before(follower.stop());
		Optional<MappedBytes> dump = session.target().flatMap(AsyncTarget::dump)
				.map(target -> new MappedBytes(target.memory(), target.regions()));
		opener.start(Messages.OPENING, progress -> {
			FrameReader reader = new FrameReader(debugger, frame.get(), progress::isCancelled);
			ArrayResolver resolver = new ArrayResolver(reader, stop.get(), CubinFile::read,
					exchange.sharedWith(reader), dump);
			KernelArguments arguments = ArrayLookup.argumentsIn(session, frame.get(), progress::isCancelled);
			return OpenArray.open(resolver, asked, arguments, earlier).checkedAgainstRecord(session);
		}, array -> {
			model.show(array);
			copies.closeReplaced();
			if (array.layout().bytes() <= Survey.AUTOMATIC) {
				survey();
			}
		});
	}
}
