package dev.warpscope.ui.debugview;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;

import org.eclipse.cdt.dsf.concurrent.RequestMonitor;
import org.eclipse.cdt.dsf.datamodel.DataModelInitializedEvent;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IContainerDMContext;
import org.eclipse.cdt.dsf.debug.service.IRunControl.IStartedDMEvent;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.launch.LaunchRootVMNode;
import org.eclipse.cdt.dsf.debug.ui.viewmodel.launch.LaunchRootVMNode.LaunchesEvent;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer;
import org.eclipse.cdt.dsf.gdb.internal.service.IGDBFocusSynchronizer.IGDBFocusChangedEvent;
import org.eclipse.cdt.dsf.gdb.internal.ui.viewmodel.launch.ContainerVMNode;
import org.eclipse.cdt.dsf.gdb.internal.ui.viewmodel.launch.GdbStandardProcessVMNode;
import org.eclipse.cdt.dsf.gdb.internal.ui.viewmodel.launch.LaunchVMProvider;
import org.eclipse.cdt.dsf.service.DsfServicesTracker;
import org.eclipse.cdt.dsf.service.DsfSession;
import org.eclipse.cdt.dsf.ui.viewmodel.AbstractVMAdapter;
import org.eclipse.cdt.dsf.ui.viewmodel.IRootVMNode;
import org.eclipse.cdt.dsf.ui.viewmodel.IVMModelProxy;
import org.eclipse.cdt.dsf.ui.viewmodel.IVMNode;
import org.eclipse.cdt.dsf.ui.viewmodel.ModelProxyInstalledEvent;
import org.eclipse.core.runtime.preferences.IEclipsePreferences.IPreferenceChangeListener;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.internal.ui.viewers.model.ITreeModelContentProvider;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IModelDelta;
import org.eclipse.debug.internal.ui.viewers.model.provisional.IPresentationContext;
import org.eclipse.debug.internal.ui.viewers.model.provisional.ModelDelta;
import org.eclipse.jface.viewers.ContentViewer;
import org.eclipse.jface.viewers.TreePath;
import org.osgi.framework.FrameworkUtil;

import dev.warpscope.debug.launch.CudaLaunch;
import dev.warpscope.debug.launch.RankLaunch;
import dev.warpscope.debug.service.command.Dsf;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.CudaSessions;
import dev.warpscope.debug.settings.Preferences;
import dev.warpscope.ui.common.ActiveSession;
import dev.warpscope.ui.common.Ui;

/** The Debug view's tree for a CUDA launch. What is selected in it is decided by the session alone. */
public final class DebugViewModel extends LaunchVMProvider {
	private final IPreferenceChangeListener refolder = change -> {
		if (Preferences.Flag.RAW_FRAMES.key().equals(change.getKey())) {
			Ui.later(() -> {
				refresh();
				showSelection();
			});
		}
	};
	private List<RankLaunch> ranks = List.of();

	DebugViewModel(AbstractVMAdapter adapter, IPresentationContext context, DsfSession session) {
		super(adapter, context, session);
		InstanceScope.INSTANCE.getNode(Preferences.NODE).addPreferenceChangeListener(refolder);
	}

	@Override
	protected void createNodes() {
		IRootVMNode launch = launch() instanceof RankLaunch rank ? new RankRootNode(this, rank)
				: new LaunchRootVMNode(this);
		IVMNode process = new ContainerVMNode(this, getSession());
		IVMNode threads = new ThreadNode(this, getSession());
		setRootNode(launch);
		addChildNodes(launch, new IVMNode[] {new RankNode(this, launch()), process,
				new GdbStandardProcessVMNode(this)});
		addChildNodes(process, new IVMNode[] {threads});
		addChildNodes(threads, new IVMNode[] {new FrameNode(this, getSession())});
	}

	@Override
	public void handleEvent(Object event, RequestMonitor monitor) {
		if (launch() instanceof RankLaunch && isStart(event)) {
			// CDT would open and select each rank as it comes, perhaps while the user is looking at another.
			super.handleEvent(new LaunchesEvent(new ILaunch[] {launch()}, LaunchesEvent.Type.ADDED), monitor);
		} else if (isStart(event)) {
			super.handleEvent(event, Dsf.<Void>whenDone(handled -> {
				returnToStoppedRank();
				if (monitor != null) {
					monitor.done(handled.getStatus());
				}
			}));
		} else {
			Optional<CudaSession> displaced = event instanceof LaunchesEvent ? displacedRank() : Optional.empty();
			super.handleEvent(event, monitor);
			displaced.ifPresent(rank -> rank.selection().ifPresent(rank::select));
		}
		if (event instanceof ModelProxyInstalledEvent installed) {
			if (launch() instanceof RankLaunch) {
				Ui.later(() -> RankFilter.addTo(installed.getViewer()));
			}
			// The view has opened after the stop, as it does when the stop switches the perspective.
			showSelection();
		}
	}

	@Override
	protected boolean canSkipHandlingEvent(Object later, Object earlier) {
		return earlier instanceof IGDBFocusChangedEvent ? later instanceof IGDBFocusChangedEvent
				: super.canSkipHandlingEvent(later, earlier);
	}

	@Override
	public void dispose() {
		InstanceScope.INSTANCE.getNode(Preferences.NODE).removePreferenceChangeListener(refolder);
		List.copyOf(getActiveModelProxies()).forEach(DebugViewModel::uninstall);
		super.dispose();
	}

	/** CDT's constructor makes the nodes before a field of this class could be set. */
	private CudaLaunch launch() {
		return ((CudaAdapterFactory.Adapters.ViewModels) getVMAdapter()).launch();
	}

	/** The selected rank, if one that came or went has moved it. The selection would stay with the row instead. */
	private Optional<CudaSession> displacedRank() {
		List<RankLaunch> before = ranks;
		ranks = launch().ranks();
		return Optional.ofNullable(getPresentationContext().getWindow()).filter(window -> !ranks.equals(before))
				.flatMap(ActiveSession::in)
				.filter(rank -> rank.launch() instanceof RankLaunch own && before.indexOf(own) != ranks.indexOf(own));
	}

	/** CDT selects a launcher as it starts, and on a busy machine that can come after the stop of a rank. */
	private void returnToStoppedRank() {
		List<CudaSession> stopped = launch().ranks().stream().flatMap(rank -> CudaSessions.of(rank).stream())
				.filter(rank -> rank.selection().isPresent()).toList();
		if (stopped.isEmpty() || CudaSessions.of(launch()).flatMap(CudaSession::stop).isPresent()) {
			return;
		}
		CudaSession rank = Optional.ofNullable(getPresentationContext().getWindow()).flatMap(ActiveSession::in)
				.filter(stopped::contains).orElse(stopped.get(0));
		rank.selection().ifPresent(rank::select);
	}

	private static boolean isStart(Object event) {
		return event instanceof ModelProxyInstalledEvent || event instanceof DataModelInitializedEvent
				|| event instanceof IStartedDMEvent started && started.getDMContext() instanceof IContainerDMContext;
	}

	/** The view holds on to a removed launch, and all that it refers to, until the launch's proxy tells it not to. */
	private static void uninstall(IVMModelProxy proxy) {
		// It would also wait for ever to open again the rows that were open when the launch ended.
		if (proxy.getViewer() instanceof ContentViewer viewer
				&& viewer.getContentProvider() instanceof ITreeModelContentProvider content) {
			content.cancelRestore(new TreePath(new Object[] {proxy.getRootElement()}),
					IModelDelta.EXPAND | IModelDelta.COLLAPSE | IModelDelta.CONTENT);
		}
		ModelDelta launches = new ModelDelta(DebugPlugin.getDefault().getLaunchManager(), IModelDelta.NO_CHANGE);
		launches.addNode(proxy.getRootElement(), IModelDelta.UNINSTALL);
		proxy.fireModelChanged(launches);
	}

	private void showSelection() {
		try {
			getSession().getExecutor().execute(() -> {
				DsfServicesTracker services = new DsfServicesTracker(
						FrameworkUtil.getBundle(DsfSession.class).getBundleContext(), getSession().getId());
				Optional.ofNullable(services.getService(IGDBFocusSynchronizer.class))
						.ifPresent(IGDBFocusSynchronizer::sessionSelected);
				services.dispose();
			});
		} catch (RejectedExecutionException e) {
			// The launch is gone, and its selection with it.
		}
	}
}
