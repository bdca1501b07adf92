package dev.warpscope.workbench.tests.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.junit.jupiter.api.Test;

import dev.warpscope.debug.settings.Settings;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Tools;

/** Projects that were not made for Warpscope debug as they are. */
class ExistingProjectsTest {
	@Test
	void aMakefileProjectIsBuiltAndDebugged() throws Exception {
		try (Projects projects = new Projects()) {
			IProject project = projects.existing("makefile");
			String description = Projects.read(project.getFile(".project"));
			debug(project.getFile("kernel.cu"), "launch", "solver");
			assertEquals(description, Projects.read(project.getFile(".project")));
		}
	}

	@Test
	void aCmakeBuildInAProjectWithoutNaturesIsDebugged() throws Exception {
		try (Projects projects = new Projects()) {
			IProject project = projects.plain("cmake");
			String build = Projects.path(project).resolve("build").toString();
			Tools.run(List.of("cmake", "-S", Projects.path(project).toString(), "-B", build, "-DCMAKE_BUILD_TYPE=Debug",
					"-DCMAKE_CUDA_COMPILER=" + Tools.tool("nvcc")));
			Tools.run(List.of("cmake", "--build", build));
			debug(project.getFile("solver.cu"), "main", "build/solver");
			assertEquals(0, project.getDescription().getNatureIds().length);
		}
	}

	private static void debug(IFile source, String function, String program) throws Exception {
		int line = Projects.lineOf(source, "cudaMalloc");
		Launches.addBreakpoint(source, line);
		ILaunchConfigurationWorkingCopy configuration = TestLaunch.newConfiguration("existing");
		Settings.PROJECT.set(configuration, source.getProject().getName());
		Settings.PROGRAM.set(configuration, program);
		try (TestLaunch launch = Launches.buildAndDebug(configuration.doSave())) {
			assertEquals(line, Launches.assertStopsIn(launch, source, function));
		}
	}
}
