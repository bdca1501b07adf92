package dev.warpscope.ui.focus;

import java.util.LinkedHashMap;
import java.util.concurrent.CompletableFuture;

import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.dialogs.MessageDialogWithToggle;
import org.eclipse.ui.PlatformUI;

import dev.warpscope.core.model.Stop;
import dev.warpscope.debug.session.CudaSession;
import dev.warpscope.debug.session.LaunchParticipant;
import dev.warpscope.debug.session.SessionListener;
import dev.warpscope.debug.settings.Preferences.Flag;
import dev.warpscope.ui.common.Ui;

/** Asks before a resume or step after a GPU fault, which ends the program and loses the evidence. */
public final class FatalResumePrompt implements LaunchParticipant, SessionListener {
	private CompletableFuture<Boolean> answer = CompletableFuture.completedFuture(true);

	@Override
	public void sessionCreated(CudaSession session) {
		session.addListener(this);
	}

	@Override
	public CompletableFuture<Boolean> mayResumeFatally(Stop stop) {
		if (!answer.isDone()) {
			// A key is being held down, and the question is on the screen already.
			return CompletableFuture.completedFuture(false);
		}
		if (!Flag.CONFIRM_FATAL_RESUME.isOn() || !PlatformUI.isWorkbenchRunning()) {
			return CompletableFuture.completedFuture(true);
		}
		answer = CompletableFuture.supplyAsync(() -> ask(stop), Ui::later);
		return answer;
	}

	private static boolean ask(Stop stop) {
		LinkedHashMap<String, Integer> buttons = new LinkedHashMap<>();
		buttons.put(Messages.STAY.text(), IDialogConstants.CANCEL_ID);
		buttons.put(Messages.RESUME_ANYWAY.text(), IDialogConstants.PROCEED_ID);
		MessageDialogWithToggle dialog = new MessageDialogWithToggle(Ui.shell(), Messages.FATAL_TITLE.text(), null,
				Messages.FATAL_QUESTION.text(stop.signal().map(Stop.Signal::meaning).orElse("")), MessageDialog.WARNING,
				buttons, 0, Messages.NEVER_ASK.text(), false);
		boolean resume = dialog.open() == IDialogConstants.PROCEED_ID;
		if (resume && dialog.getToggleState()) {
			Flag.CONFIRM_FATAL_RESUME.set(false);
		}
		return resume;
	}
}
