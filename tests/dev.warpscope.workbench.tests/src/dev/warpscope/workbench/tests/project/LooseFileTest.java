package dev.warpscope.workbench.tests.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.util.List;

import org.eclipse.cdt.core.model.ITranslationUnit;
import org.eclipse.cdt.internal.ui.editor.CEditor;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Test;

import dev.warpscope.project.language.CudaLanguage;
import dev.warpscope.tests.support.Checkout;
import dev.warpscope.tests.support.Workbench;

/** CUDA files that are in no C/C++ project. */
class LooseFileTest {
	@Test
	void aFileOutsideTheWorkspaceHasNoFalseErrors() throws Exception {
		try (Projects projects = new Projects()) {
			// CDT parses a file from outside only while the workspace has some C/C++ project.
			projects.existing("makefile");
			assertClean(Workbench.call(() -> IDE.openEditorOnFileStore(Workbench.page(),
					EFS.getStore(Checkout.fixture("projects/syntax/syntax.cu").toUri()))));
		}
	}

	@Test
	void aFileInAGeneralProjectHasNoFalseErrors() throws Exception {
		try (Projects projects = new Projects()) {
			IFile file = projects.plain("syntax").getFile("syntax.cu");
			assertClean(Workbench.call(() -> IDE.openEditor(Workbench.page(), file)));
		}
	}

	private static void assertClean(IEditorPart editor) throws CoreException {
		ITranslationUnit unit = assertInstanceOf(CEditor.class, editor).getInputCElement();
		Workbench.screenshot("project-loose");
		assertEquals(CudaLanguage.LANGUAGE_ID, unit.getLanguage().getId());
		assertEquals(List.of(), Projects.complaints(unit.getAST(null, ITranslationUnit.AST_SKIP_ALL_HEADERS), false));
	}
}
