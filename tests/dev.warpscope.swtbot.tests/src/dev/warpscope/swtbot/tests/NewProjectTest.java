package dev.warpscope.swtbot.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.eclipse.swtbot.swt.finder.widgets.SWTBotShell;
import org.junit.jupiter.api.Test;

import dev.warpscope.core.model.Stop;
import dev.warpscope.tests.support.TestLaunch;
import dev.warpscope.tests.support.Trees;

/** From an empty workspace to a program stopped in the debugger. */
class NewProjectTest extends Journey {
	@Test
	void createBuildDebugAndStep() {
		SWTBotShell wizard = newProject("CUDA", "CUDA Project");
		wizard.bot().textWithLabel("Project name:").setText("first");
		finish(wizard, "Finish");
		bot.editorByTitle("main.cu").show();

		SWTBotShell dialog = configurations();
		row(dialog.bot().tree().getTreeItem("CUDA Debug").expand()::getItems, "first").select();
		finish(dialog, "Debug");
		TestLaunch launch = launched();
		launch.nextStop();
		Trees.awaitSelection("> main() at main.cu:");

		workbench().menu().menu("Run", "Step Over").click();
		assertEquals(Stop.Reason.STEP, launch.nextStop().reason());
		workbench().menu().menu("Run", "Terminate").click();
		launch.awaitEnd();
	}
}
