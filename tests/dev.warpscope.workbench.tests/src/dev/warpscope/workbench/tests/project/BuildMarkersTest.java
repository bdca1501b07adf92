package dev.warpscope.workbench.tests.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;

import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Markers from what the real nvcc, ptxas and nvlink print. */
class BuildMarkersTest {
	private final Projects projects = new Projects();
	private IProject project;

	@BeforeEach
	void createProject() throws CoreException {
		project = projects.starter("markers");
	}

	@AfterEach
	void deleteProject() throws CoreException {
		projects.close();
	}

	@Test
	void nvccErrorsAndWarningsAreAtTheirLines() throws Exception {
		Projects.write(project, "part.cuh", "\n__device__ void part() {\n  int unused;\n}\n");
		Projects.write(project, "main.cu", "#include \"part.cuh\"\n__global__ void k() {\n  missing = 1;\n}\n");
		assertProblems("error main.cu:3 identifier \"missing\" is undefined");
		Projects.write(project, "main.cu", "#include \"part.cuh\"\nint main() {}\n");
		assertProblems("warning part.cuh:3 variable \"unused\" was declared but never referenced");
		assertEquals(1, Projects.problems(project).size(), "the mended error is gone");
	}

	@Test
	void ptxasProblemsAreAtTheirKernel() throws Exception {
		Projects.write(project, "main.cu", """
				// big(...) is declared first.
				namespace n { __global__ void big(int *out); }
				__global__ void n::big(int *out) {
				  __shared__ int slots[100000];
				  *out = slots[*out];
				}
				""");
		assertProblems("error main.cu:3 ptxas: Entry function");
	}

	@Test
	void ptxasErrorsInAssemblyAreAtTheStatement() throws Exception {
		Projects.write(project, "main.cu", """
				__global__ void k(int *out) {
				  asm volatile("mov.u32 %0, 1;" : "=r"(*out));
				  asm volatile("bogus.u32 %0;" : "=r"(*out));
				}
				""");
		assertProblems("error main.cu:3 ptxas: Not a name of any known instruction");
	}

	@Test
	void nvlinkErrorsAreAtTheUse() throws Exception {
		Projects.write(project, "Makefile",
				Projects.read(project.getFile("Makefile")).replace("NVCCFLAGS :=", "NVCCFLAGS := -rdc=true"));
		Projects.write(project, "main.cu", """
				namespace n { __device__ int absent(int); }
				__global__ void k(int *out) {
				  *out = n::absent(1);
				}
				int main() {}
				""");
		assertProblems("error main.cu:3 nvlink: Undefined reference");
	}

	private void assertProblems(String start) throws CoreException {
		List<String> problems = Projects.build(project);
		assertEquals(1, problems.stream().filter(problem -> problem.startsWith(start)).count(), problems::toString);
	}
}
