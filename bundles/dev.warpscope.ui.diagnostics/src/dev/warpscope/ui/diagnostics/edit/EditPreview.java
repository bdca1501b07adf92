package dev.warpscope.ui.diagnostics.edit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.jface.window.Window;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.CompositeChange;
import org.eclipse.ltk.core.refactoring.DocumentChange;
import org.eclipse.ltk.core.refactoring.Refactoring;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.core.refactoring.TextChange;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.ltk.ui.refactoring.RefactoringWizard;
import org.eclipse.ltk.ui.refactoring.RefactoringWizardOpenOperation;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.texteditor.ITextEditor;
import org.osgi.framework.FrameworkUtil;

import dev.warpscope.ui.diagnostics.source.SourceFile;

/** Shows edits before and after, and makes them as one step that Edit > Undo takes back. */
final class EditPreview extends Refactoring {
	private final String name;
	private final List<FileEdit> edits;
	private final Map<FileEdit, ITextEditor> externalEditors = new HashMap<>();

	private EditPreview(String name, List<FileEdit> edits) {
		this.name = name;
		this.edits = edits;
	}

	/** Opens the preview, on the UI thread, and tells whether the user accepted it. */
	static boolean open(Shell shell, String name, List<FileEdit> edits) throws CoreException {
		return new EditPreview(name, edits).open(shell);
	}

	private boolean open(Shell shell) throws CoreException {
		// A file outside the workspace can only be changed, and changed back, in an editor.
		for (FileEdit edit : edits) {
			if (edit.file().resource().isEmpty()) {
				ITextEditor editor = Adapters.adapt(edit.file().open(false), ITextEditor.class);
				if (editor == null) {
					throw new CoreException(Status.error(Messages.NO_TEXT_EDITOR.text(edit.file().path())));
				}
				externalEditors.put(edit, editor);
			}
		}
		List<ITextEditor> saved = externalEditors.values().stream().filter(editor -> !editor.isDirty()).toList();
		try {
			if (new RefactoringWizardOpenOperation(new PreviewWizard(this)).run(shell, name) != Window.OK) {
				return false;
			}
		} catch (InterruptedException e) {
			return false;
		}
		saved.forEach(editor -> editor.doSave(new NullProgressMonitor()));
		return true;
	}

	@Override
	public String getName() {
		return name;
	}

	@Override
	public RefactoringStatus checkInitialConditions(IProgressMonitor monitor) {
		return new RefactoringStatus();
	}

	@Override
	public RefactoringStatus checkFinalConditions(IProgressMonitor monitor) throws CoreException {
		RefactoringStatus status = new RefactoringStatus();
		for (FileEdit edit : edits) {
			if (!edit.file().read().equals(edit.original())) {
				status.addFatalError(Messages.CHANGED_MEANWHILE.text(edit.file().name()));
			}
		}
		return status;
	}

	@Override
	public Change createChange(IProgressMonitor monitor) {
		CompositeChange all = new CompositeChange(name);
		for (FileEdit edit : edits) {
			SourceFile file = edit.file();
			ITextEditor editor = externalEditors.get(edit);
			TextChange change = editor == null ? new TextFileChange(file.name(), file.resource().orElseThrow())
					: new DocumentChange(file.path().toString(),
							editor.getDocumentProvider().getDocument(editor.getEditorInput()));
			change.setEdit(edit.textEdit());
			all.add(change);
		}
		return all;
	}

	/** With no input to ask for, the wizard opens on its preview. */
	private static final class PreviewWizard extends RefactoringWizard {
		private static final String SIZE_SECTION = "RefactoringWizard.preview";
		private static final int WIDTH = 1100;
		private static final int HEIGHT = 600;

		PreviewWizard(Refactoring refactoring) {
			super(refactoring,
					DIALOG_BASED_USER_INTERFACE | PREVIEW_EXPAND_FIRST_NODE | NO_BACK_BUTTON_ON_STATUS_DIALOG);
			setDefaultPageTitle(refactoring.getName());
			// The dialog remembers its size here. Its own first size is too narrow for code side by side.
			IDialogSettings settings = PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(getClass()))
					.getDialogSettings();
			if (settings.getSection(SIZE_SECTION) == null) {
				IDialogSettings size = settings.addNewSection(SIZE_SECTION);
				size.put("width", WIDTH);
				size.put("height", HEIGHT);
			}
			setDialogSettings(settings);
		}

		@Override
		protected void addUserInputPages() {
			// The fix has said all there is to choose.
		}
	}
}
