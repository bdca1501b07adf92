package dev.warpscope.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.internal.ui.viewers.model.provisional.ITreeModelViewer;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.IDebugView;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.advanced.MPlaceholder;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartSashContainerElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

import dev.warpscope.debug.diagnosis.SessionDiagnosis;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.settings.Mode;
import dev.warpscope.debug.settings.Settings;
import dev.warpscope.ui.common.Ui;
import dev.warpscope.ui.diagnostics.FindingDetails;
import dev.warpscope.ui.threads.GpuView;
import dev.warpscope.ui.threads.tree.ThreadsView;
import dev.warpscope.ui.threads.watch.WarpWatchView;

/** The product's side of each ratio: a real launch, and the real views, worked through their widgets. */
final class Ide implements AutoCloseable {
	static final int BY_LINE = 0;
	static final int BY_GRID = 1;
	static final int BY_HARDWARE = 2;

	private static final int REST_MILLIS = 400;
	private static final float HALF = 0.5f;

	private final Map<String, GpuView> views = new HashMap<>();
	private Optional<CudaSession> session = Optional.empty();
	private volatile long stoppedAt;

	/** Opens the Debug perspective across the screen, with the Debug, Variables, CUDA Threads and Warp Watch views. */
	Ide() {
		InstanceScope.INSTANCE.getNode(IDebugUIConstants.PLUGIN_ID)
				.put("org.eclipse.debug.ui.switch_perspective_on_suspend", "always");
		call(() -> {
			window().getShell().setBounds(Display.getCurrent().getBounds());
			return PlatformUI.getWorkbench().showPerspective("dev.warpscope.ui.perspective", window());
		});
		Stream.of(IDebugUIConstants.ID_DEBUG_VIEW, IDebugUIConstants.ID_VARIABLE_VIEW, ThreadsView.ID, WarpWatchView.ID)
				.forEach(this::show);
		watch(List.of());
	}

	static <T> T call(Callable<T> task) {
		CompletableFuture<T> result = new CompletableFuture<>();
		Executor ui = Display.getCurrent() == null ? Ui::later : Runnable::run;
		ui.execute(() -> {
			try {
				result.complete(task.call());
			} catch (Exception e) {
				result.completeExceptionally(e);
			}
		});
		return result.join();
	}

	static void run(Runnable task) {
		call(Executors.callable(task));
	}

	static IWorkbenchWindow window() {
		return PlatformUI.getWorkbench().getWorkbenchWindows()[0];
	}

	static ILaunchConfigurationWorkingCopy configuration() throws CoreException {
		return manager().getLaunchConfigurationType(Settings.LAUNCH_TYPE).newInstance(null, "benchmark");
	}

	static ILaunchConfigurationWorkingCopy ofDump(Path dump) throws CoreException {
		ILaunchConfigurationWorkingCopy configuration = configuration();
		Settings.MODE.set(configuration, Mode.DUMP);
		Settings.DUMP.set(configuration, dump.toString());
		return configuration;
	}

	/** Launches, and waits for the first stop. */
	CudaSession launch(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
		CudaSession started = CudaSessions.of(configuration.launch(ILaunchManager.DEBUG_MODE, null)).orElseThrow();
		session = Optional.of(started);
		Clock.until("a stop", () -> started.stop().isPresent() || started.isEnded());
		stoppedAt = System.nanoTime();
		started.stop().orElseThrow(() -> new IllegalStateException("the launch ended without a stop"));
		return started;
	}

	double millisSinceStop() {
		return Clock.millisSince(stoppedAt);
	}

	void terminate() {
		session.ifPresent(running -> {
			running.terminate();
			Clock.until("the launch to end", running.launch()::isTerminated);
			manager().removeLaunch(running.launch());
			Clock.until("Variables to empty", () -> variables().isEmpty());
		});
		session = Optional.empty();
	}

	/** Shows a view. The three thread views close with a launch, so each use looks them up anew. */
	void show(String id) {
		if (call(() -> window().getActivePage().showView(id)) instanceof GpuView view) {
			views.put(id, view);
		}
	}

	/** Drags a view out of its stack of tabs, so that it is in sight beside the others. */
	void setApart(String id) {
		show(id);
		run(() -> {
			EModelService model = window().getService(EModelService.class);
			MPlaceholder view = window().getActivePage().findView(id).getSite().getService(MPart.class)
					.getCurSharedRef();
			MUIElement tabs = view.getParent();
			MPartStack own = model.createModelElement(MPartStack.class);
			model.insert(own, (MPartSashContainerElement) tabs, EModelService.RIGHT_OF, HALF);
			own.getChildren().add(view);
			own.setSelectedElement(view);
		});
	}

	void hide(String id) {
		run(() -> window().getActivePage().hideView(window().getActivePage().findViewReference(id)));
	}

	/** Picks an entry of a thread view's first drop-down list. */
	void choose(String id, int entry) {
		if (!views.containsKey(id) || !call(() -> window().getActivePage().isPartVisible(views.get(id)))) {
			show(id);
		}
		run(() -> {
			Combo combo = find(id, Combo.class);
			combo.select(entry);
			combo.notifyListeners(SWT.Selection, null);
		});
	}

	void watch(List<String> expressions) {
		run(() -> ((WarpWatchView) views.get(WarpWatchView.ID)).watch(expressions));
	}

	/** Waits until a thread view has all its answers in its widgets. */
	void awaitUpToDate(String id) {
		Clock.until(id + " to be up to date", views.get(id)::isUpToDate);
	}

	/** The time from an action until a thread view is up to date again. */
	double time(String id, Runnable action) {
		return UiClock.time(action, () -> views.get(id).isUpToDate() && fillRowsInSight(id));
	}

	/** A virtual table fills its rows only when it is painted or read. */
	private boolean fillRowsInSight(String id) {
		return within(views.get(id).getAdapter(Composite.class)).filter(Table.class::isInstance).map(Table.class::cast)
				.allMatch(table -> Arrays.stream(table.getItems()).skip(table.getTopIndex())
						.limit(table.getClientArea().height / table.getItemHeight() + 1)
						.noneMatch(row -> row.getText().isEmpty()));
	}

	/** The viewer of the Variables view. Call this on the UI thread. */
	static ITreeModelViewer variablesViewer() {
		return (ITreeModelViewer) viewer(IDebugUIConstants.ID_VARIABLE_VIEW);
	}

	/** Lets other views and the debugger finish what a stop or a selection set off, before a time is taken. */
	void awaitIdle() {
		Clock.until("the diagnosis", () -> Job.getJobManager().find(SessionDiagnosis.JOBS).length == 0);
		long start = System.nanoTime();
		Clock.until("the IDE to rest", () -> Clock.millisSince(start) > REST_MILLIS);
	}

	/** The first control of a type in a thread view. Call this on the UI thread. */
	<T> T find(String id, Class<T> type) {
		return within(views.get(id).getAdapter(Composite.class)).filter(type::isInstance).map(type::cast).findFirst()
				.orElseThrow();
	}

	void awaitStackAndVariables() {
		Clock.until("the stack and the variables", () -> {
			Map<String, String> shown = variables();
			return !shown.isEmpty() && !shown.containsValue("") && call(() -> Arrays
					.stream(tree(IDebugUIConstants.ID_DEBUG_VIEW).getSelection())
					.anyMatch(frame -> frame.getText().contains("(")));
		});
	}

	/** The texts in the details of the finding that is in sight. */
	static List<String> textsInDiagnostics() {
		return call(() -> within(window().getShell()).filter(FindingDetails.class::isInstance).flatMap(Ide::within)
				.filter(control -> control instanceof StyledText && control.isVisible())
				.map(text -> ((StyledText) text).getText()).toList());
	}

	/** The names and values in the Variables view. */
	Map<String, String> variables() {
		return call(() -> {
			Tree tree = tree(IDebugUIConstants.ID_VARIABLE_VIEW);
			Map<String, String> shown = new LinkedHashMap<>();
			Arrays.stream(tree.getItems()).forEach(item -> shown.put(item.getText(), item.getText(2)));
			return shown;
		});
	}

	@Override
	public void close() {
		terminate();
		show(WarpWatchView.ID);
		watch(List.of());
		views.keySet().forEach(this::hide);
	}

	private static Tree tree(String id) {
		return (Tree) viewer(id).getControl();
	}

	private static Viewer viewer(String id) {
		return ((IDebugView) window().getActivePage().findView(id)).getViewer();
	}

	static Stream<Control> within(Control control) {
		return Stream.concat(Stream.of(control), control instanceof Composite parent
				? Arrays.stream(parent.getChildren()).flatMap(Ide::within) : Stream.empty());
	}

	private static ILaunchManager manager() {
		return DebugPlugin.getDefault().getLaunchManager();
	}
}
