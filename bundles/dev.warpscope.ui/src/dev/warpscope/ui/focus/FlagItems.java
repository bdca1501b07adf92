package dev.warpscope.ui.focus;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.ui.actions.CompoundContributionItem;

import dev.warpscope.debug.settings.Preferences.Flag;

/** The menu items that turn stepping and stack preferences on and off. They are made anew whenever a menu opens. */
public final class FlagItems extends CompoundContributionItem {
	@Override
	protected IContributionItem[] getContributionItems() {
		return new IContributionItem[] {item(Messages.SKIP_TOOLKIT, Flag.SKIP_TOOLKIT),
				item(Messages.RAW_FRAMES, Flag.RAW_FRAMES)};
	}

	private static IContributionItem item(Messages label, Flag flag) {
		IAction toggle = new Action(label.text(), IAction.AS_CHECK_BOX) {
			@Override
			public void run() {
				flag.set(isChecked());
			}
		};
		toggle.setChecked(flag.isOn());
		return new ActionContributionItem(toggle);
	}
}
