package dev.warpscope.install.probe;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

import org.eclipse.cdt.core.CCorePlugin;
import org.eclipse.cdt.dsf.datamodel.IDMContext;
import org.eclipse.cdt.dsf.debug.service.IStack.IFrameDMContext;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IAdaptable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.help.HelpSystem;
import org.eclipse.help.IToc;
import org.eclipse.help.ITopic;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/**
 * Looks around inside an installed IDE, writes what it saw to the file that {@code probe.report} names, and closes the
 * IDE. It depends on none of Warpscope's bundles, so it starts none.
 */
public final class Probe implements IStartup {
	private static final Duration LIMIT = Duration.ofMinutes(3);
	private static final Duration POLL = Duration.ofMillis(50);

	private final Properties report = new Properties();

	@Override
	public void earlyStartup() {
		// Not in the start-up job itself, which would keep the job manager from ever being idle.
		new Thread(this::probe, "Install probe").start();
	}

	private void probe() {
		try (Writer file = Files.newBufferedWriter(Path.of(System.getProperty("probe.report")))) {
			if (Boolean.getBoolean("probe.awaitStop")) {
				await("a selected stack frame and an editor",
						() -> inUi(() -> isFrameSelected() && page().getActiveEditor() != null));
			} else {
				editPlainC();
				await("the end of all jobs", Job.getJobManager()::isIdle);
			}
			report.setProperty("perspective", inUi(() -> page().getPerspective().getId()));
			report.setProperty("editor", inUi(() -> page().getActiveEditor().getTitle()));
			report.setProperty("resolved", bundles(bundle -> bundle.getState() != Bundle.INSTALLED));
			report.setProperty("started", bundles(bundle -> bundle.getState() == Bundle.ACTIVE));
			readHelp();
			report.store(file, null);
		} catch (IOException | CoreException e) {
			throw new IllegalStateException(e);
		} finally {
			PlatformUI.getWorkbench().getDisplay().asyncExec(PlatformUI.getWorkbench()::close);
		}
	}

	/** What someone who never uses CUDA does: a C project, its editor, and the C and Debug perspectives. */
	private static void editPlainC() throws CoreException {
		IWorkspace workspace = ResourcesPlugin.getWorkspace();
		IProject project = workspace.getRoot().getProject("plain");
		CCorePlugin.getDefault().createCDTProject(workspace.newProjectDescription("plain"), project, null);
		IFile source = project.getFile("main.c");
		source.create(new ByteArrayInputStream("int main(void) { return 0; }\n".getBytes(StandardCharsets.UTF_8)), true,
				null);
		for (String id : new String[] {"org.eclipse.cdt.ui.CPerspective", IDebugUIConstants.ID_DEBUG_PERSPECTIVE}) {
			inUi(() -> IDE.openEditor(PlatformUI.getWorkbench().showPerspective(id, page().getWorkbenchWindow()),
					source));
		}
	}

	private static boolean isFrameSelected() {
		IAdaptable context = DebugUITools.getDebugContext();
		return context != null && context.getAdapter(IDMContext.class) instanceof IFrameDMContext;
	}

	/** Records each page that the Help system lists in the manual's table of contents. */
	private void readHelp() throws IOException {
		for (IToc contents : HelpSystem.getTocs()) {
			if (contents.getHref().startsWith("/dev.warpscope.help/")) {
				for (ITopic topic : contents.getTopics()) {
					try (InputStream page = URI.create("platform:/plugin" + topic.getHref()).toURL().openStream()) {
						report.setProperty("help." + Path.of(topic.getHref()).getFileName(),
								new String(page.readAllBytes(), StandardCharsets.UTF_8));
					}
				}
			}
		}
	}

	private static String bundles(Predicate<Bundle> wanted) {
		return Arrays.stream(FrameworkUtil.getBundle(ResourcesPlugin.class).getBundleContext().getBundles())
				.filter(wanted).map(Bundle::getSymbolicName)
				.filter(name -> name.startsWith("dev.warpscope.") && !name.equals(Probe.class.getPackageName()))
				.sorted().collect(Collectors.joining(" "));
	}

	private static IWorkbenchPage page() {
		return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
	}

	private static <T> T inUi(Callable<T> task) {
		try {
			return PlatformUI.getWorkbench().getDisplay().syncCall(task::call);
		} catch (Exception e) {
			throw new IllegalStateException(e);
		}
	}

	private static void await(String what, BooleanSupplier condition) {
		long deadline = System.nanoTime() + LIMIT.toNanos();
		while (!condition.getAsBoolean()) {
			if (System.nanoTime() - deadline > 0) {
				throw new IllegalStateException("waited in vain for " + what + "; jobs: "
						+ Arrays.toString(Job.getJobManager().find(null)));
			}
			LockSupport.parkNanos(POLL.toNanos());
		}
	}
}
