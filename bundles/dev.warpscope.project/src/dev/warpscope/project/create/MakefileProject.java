package dev.warpscope.project.create;

import java.net.URI;
import java.util.Locale;
import java.util.Optional;

import org.eclipse.cdt.core.CCProjectNature;
import org.eclipse.cdt.core.CProjectNature;
import org.eclipse.cdt.core.model.CoreModel;
import org.eclipse.cdt.core.settings.model.ICConfigurationDescription;
import org.eclipse.cdt.core.settings.model.ICProjectDescription;
import org.eclipse.cdt.managedbuilder.core.IBuilder;
import org.eclipse.cdt.managedbuilder.core.ManagedBuildManager;
import org.eclipse.cdt.managedbuilder.internal.core.Configuration;
import org.eclipse.cdt.managedbuilder.internal.core.ManagedProject;
import org.eclipse.cdt.managedbuilder.internal.core.ToolChain;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;

/** Makes a CDT makefile project with a Debug and a Release configuration. What exists already is kept. */
@SuppressWarnings("restriction") // CDT has no API that makes a configuration without a managed project type.
public final class MakefileProject {
	/** The name of the build configuration that the debugger wants. */
	public static final String DEBUG = "Debug";
	/** The name of the optimised build configuration. */
	public static final String RELEASE = "Release";

	private static final String GNU_TOOLS = "cdt.managedbuild.toolchain.gnu.base";
	private static final String[] BINARY_PARSERS = {"org.eclipse.cdt.core.GNU_ELF"};
	private static final String[] ERROR_PARSERS = {"org.eclipse.cdt.core.CWDLocator", "dev.warpscope.project.nvcc",
			"org.eclipse.cdt.core.GmakeErrorParser", "org.eclipse.cdt.core.GCCErrorParser",
			"org.eclipse.cdt.core.GLDErrorParser"};

	private MakefileProject() {
	}

	/** Creates or opens the project, at the location if there is one, else in the workspace's folder. */
	public static void create(IProject project, Optional<URI> location, IProgressMonitor monitor)
			throws CoreException {
		SubMonitor progress = SubMonitor.convert(monitor, 4);
		if (!project.exists()) {
			IProjectDescription description = project.getWorkspace().newProjectDescription(project.getName());
			location.ifPresent(description::setLocationURI);
			project.create(description, progress.split(1));
		}
		project.open(progress.split(1));
		if (project.hasNature(CProjectNature.C_NATURE_ID)) {
			return;
		}
		CProjectNature.addCNature(project, progress.split(1));
		CCProjectNature.addCCNature(project, progress.split(1));
		ICProjectDescription description = CoreModel.getDefault().createProjectDescription(project, false);
		ManagedProject managed = new ManagedProject(description);
		ManagedBuildManager.createBuildInfo(project).setManagedProject(managed);
		addConfiguration(description, managed, DEBUG).setActive();
		addConfiguration(description, managed, RELEASE);
		CoreModel.getDefault().setProjectDescription(project, description);
	}

	/** The id of the project's Debug configuration; blank, which means the active one, if it has none. */
	static String debugConfigurationId(IProject project) {
		return Optional.ofNullable(CoreModel.getDefault().getProjectDescription(project, false))
				.map(description -> description.getConfigurationByName(DEBUG)).map(ICConfigurationDescription::getId)
				.orElse("");
	}

	/** The GNU tool chain, where installed, only tells the editor about the headers of .cpp files. */
	private static ICConfigurationDescription addConfiguration(ICProjectDescription description,
			ManagedProject managed, String name) throws CoreException {
		ToolChain tools = (ToolChain) ManagedBuildManager.getExtensionToolChain(GNU_TOOLS);
		String id = ManagedBuildManager.calculateChildId(tools == null ? "0" : GNU_TOOLS, null);
		Configuration configuration = new Configuration(managed, tools, id, name);
		IBuilder builder = configuration.getEditableBuilder();
		builder.setManagedBuildOn(false);
		builder.setArguments("BUILD=" + name.toLowerCase(Locale.ROOT));
		configuration.setErrorParserList(ERROR_PARSERS);
		configuration.getToolChain().getTargetPlatform().setBinaryParserList(BINARY_PARSERS);
		return description.createConfiguration(ManagedBuildManager.CFG_DATA_PROVIDER_ID,
				configuration.getConfigurationData());
	}
}
