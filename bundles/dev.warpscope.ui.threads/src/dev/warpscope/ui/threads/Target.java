package dev.warpscope.ui.threads;

import java.util.Optional;

import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.Separator;

import dev.warpscope.core.model.GpuThreadId;
import dev.warpscope.core.threads.FunctionScope;
import dev.warpscope.core.threads.Grid;
import dev.warpscope.core.threads.Ranges;

/**
 * What a row or a cell stands for, and what can be done with it.
 *
 * @param grid the kernel
 * @param threads its threads; never none
 */
public record Target(Grid grid, Ranges threads) {
	/** Selects its first resident thread in the Debug view. */
	public void focus(Scene scene, Optional<FunctionScope> function) {
		scene.when(scene.state().block(grid, grid.blocksOf(threads).first()), block -> {
			Ranges resident = block.resident().intersect(threads);
			scene.focus(grid.threadAt((resident.isEmpty() ? threads : resident).first()), function);
		});
	}

	/** Adds the commands that apply to it. */
	public void fill(IMenuManager menu, Scene scene, Optional<FunctionScope> function) {
		GpuThreadId first = grid.threadAt(threads.first());
		boolean single = threads.size() == 1;
		menu.add(Actions.of((single ? Messages.FOCUS : Messages.FOCUS_FIRST).text(), () -> focus(scene, function)));
		if (single) {
			boolean pinned = scene.session().pinned().contains(first);
			menu.add(Actions.check(Messages.PIN.text(), pinned, () -> scene.session().setPinned(first, !pinned)));
			menu.add(Breakpoints.menu(Messages.BREAK_IN_THREAD.text(), first.block(), Optional.of(first.thread())));
		}
		if (grid.blocksOf(threads).size() == 1) {
			menu.add(Breakpoints.menu(Messages.BREAK_IN_BLOCK.text(), first.block(), Optional.empty()));
		}
		menu.add(new Separator());
	}
}
