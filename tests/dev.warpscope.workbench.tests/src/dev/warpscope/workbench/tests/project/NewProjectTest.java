package dev.warpscope.workbench.tests.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;

import org.eclipse.cdt.core.model.CoreModel;
import org.eclipse.cdt.core.settings.model.ICProjectDescription;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.wizard.WizardDialog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import dev.warpscope.project.create.CudaProject;
import dev.warpscope.project.create.MakefileProject;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;
import dev.warpscope.tests.support.Workbench;

/** File > New > CUDA Project, through to a running debugger. */
class NewProjectTest {
	private final Projects projects = new Projects();

	@AfterEach
	void deleteProjects() throws CoreException {
		projects.close();
	}

	@Test
	void fromTheWizardToMain() throws Exception {
		String name = "Zoë's first kernel";
		WizardDialog dialog = Wizards.newProject(name);
		Workbench.screenshot("new-project", dialog.getShell());
		Wizards.finish(dialog);
		IProject project = projects.named(name);
		IFile source = project.getFile("main.cu");
		assertEquals("main.cu", Workbench.call(() -> Workbench.page().getActiveEditor().getTitle()));
		try (TestLaunch launch = Launches.buildAndDebug(new CudaProject(project, name).runLaunch())) {
			Launches.assertStopsIn(launch, source, "main");
			Workbench.screenshot("new-project-main");
		}
		assertEquals(List.of(), Projects.problems(project));
	}

	@Test
	void theReleaseConfigurationBuildsAnOptimisedProgram() throws Exception {
		IProject project = projects.starter("fast");
		ICProjectDescription description = CoreModel.getDefault().getProjectDescription(project);
		description.getConfigurationByName(MakefileProject.RELEASE).setActive();
		CoreModel.getDefault().setProjectDescription(project, description);
		assertEquals(List.of(), Projects.build(project));
		String ptx = Tools.run(List.of(Tools.tool("cuobjdump").toString(), "-ptx",
				Projects.path(project.getFile("build/release/fast")).toString()));
		assertTrue(ptx.contains("square") && !ptx.contains(", debug"), ptx);
		assertFalse(project.getFolder("build/debug").exists());
	}

	@Test
	void aFolderWithABuildOfItsOwnIsRefused() throws Exception {
		projects.plain("cmake").delete(false, true, null);
		WizardDialog dialog = Wizards.newProject("cmake");
		try {
			assertFalse(Workbench.call(() -> dialog.getCurrentPage().isPageComplete()));
			assertTrue(dialog.getErrorMessage().contains("already holds"), dialog::getErrorMessage);
		} finally {
			Workbench.run(dialog::close);
			projects.named("cmake").create(null);
		}
	}
}
