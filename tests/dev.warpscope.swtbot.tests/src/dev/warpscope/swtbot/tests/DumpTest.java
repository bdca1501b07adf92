package dev.warpscope.swtbot.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.swt.SWT;
import org.eclipse.swtbot.swt.finder.SWTBot;
import org.eclipse.swtbot.swt.finder.widgets.SWTBotShell;
import org.eclipse.swtbot.swt.finder.widgets.SWTBotTable;
import org.junit.jupiter.api.Test;

import dev.warpscope.tests.support.Samples;
import dev.warpscope.tests.support.Trees;
import dev.warpscope.tests.support.Wait;

/** Opening a dump, picking a thread and watching a value. */
class DumpTest extends Journey {
	@Test
	void openPickAndWatch() {
		SWTBotShell dialog = newConfiguration();
		dialog.bot().radio("GPU core dump").click();
		dialog.bot().textWithLabel("Dump:").setText(Samples.dump("divergent").toString());
		finish(dialog, "Debug");
		launched().nextStop();
		Trees.awaitSelection("> invert() at divergent.cu:5");

		bot.editorByTitle("divergent.cu").show();
		SWTBot threads = view("CUDA Threads");
		row(threads.tree()::getAllItems, "divergent.cu:20");
		workbench().menu().menu("Run", "CUDA", "Go to GPU Thread…").click();
		SWTBotShell choice = bot.shell("Go to GPU Thread");
		choice.bot().textWithLabel("Block:").setText("3, 3");
		choice.bot().textWithLabel("Thread:").setText("2, 1");
		finish(choice, "Go");
		Trees.awaitSelection("Block (3,3,0) thread (2,1,0)");

		workbench().activate();
		SWTBot watch = view("Warp Watch");
		watch.text().setText("cell").pressShortcut(KeyStroke.getInstance(SWT.CR));
		SWTBotTable table = watch.table();
		Wait.until("the values", () -> table.rowCount() == 32 && "882".equals(table.cell(18, 2)));
		assertEquals("cell\n816 to 895", table.columns().get(2));
		table.doubleClick(19, 0);
		Trees.awaitSelection("Block (3,3,0) thread (3,1,0)");
	}
}
