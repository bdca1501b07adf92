package dev.warpscope.headless.tests.base;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import dev.warpscope.core.toolkit.Toolkit;
import dev.warpscope.core.toolkit.ToolkitFinder;

class ToolkitFinderTest {
	@TempDir
	Path root;

	@Test
	void looksInTheDocumentedOrder() throws IOException {
		List<Path> order = List.of(program("named/cuda-gdb"), program("on path/cuda-gdb"), program("home/bin/cuda-gdb"),
				program("cuda/bin/cuda-gdb"), program("cuda-12.10/bin/cuda-gdb"), program("cuda-12.9/bin/cuda-gdb"),
				program("cuda-9.2/bin/cuda-gdb"), program("conda/bin/cuda-gdb"));
		ToolkitFinder finder = new ToolkitFinder(Map.of("CUDA_GDB", order.get(0).toString(), "PATH",
				"::" + root.resolve("on path"), "CUDA_HOME", root.resolve("home").toString(), "CONDA_PREFIX",
				root.resolve("conda").toString()), root);
		assertEquals(order, finder.debuggers());
		assertEquals(Optional.of(order.get(0)), finder.find(" ").debugger());
	}

	@Test
	void aChoiceMayBeAFileAToolkitItsBinOrAName() throws IOException {
		Path debugger = program("mine/bin/cuda-gdb");
		Path minimal = program("path/cuda-gdb-minimal");
		ToolkitFinder finder = new ToolkitFinder(Map.of("PATH", minimal.getParent().toString()), root);
		for (Path choice : List.of(debugger, debugger.getParent(), root.resolve("mine"))) {
			assertEquals(Optional.of(debugger), finder.find(choice.toString()).debugger());
		}
		assertEquals(Optional.of(minimal), finder.find("cuda-gdb-minimal").debugger());
	}

	@Test
	void toolsBesideTheChosenDebuggerComeFirst() throws IOException {
		program("cuda/bin/nvdisasm");
		Path beside = program("mine/nvdisasm");
		Toolkit toolkit = new ToolkitFinder(Map.of(), root).find(program("mine/cuda-gdb").toString());
		assertEquals(Optional.of(beside), toolkit.tool("nvdisasm"));
		assertTrue(toolkit.environment().get("PATH").startsWith(beside.getParent() + ":"));
	}

	@Test
	void aMistakenChoiceIsKeptSoThatItIsReported() throws IOException {
		program("cuda/bin/cuda-gdb");
		Path missing = root.resolve("typo/cuda-gdb");
		assertEquals(Optional.of(missing), new ToolkitFinder(Map.of(), root).find(missing.toString()).debugger());
	}

	@Test
	void findsNothingWhereNothingCanRun() throws IOException {
		assertTrue(program("cuda/bin/cuda-gdb").toFile().setExecutable(false, false));
		assertEquals(Optional.empty(), new ToolkitFinder(Map.of(), root).find("").debugger());
		assertEquals(List.of(), new ToolkitFinder(Map.of(), root.resolve("absent")).debuggers());
	}

	private Path program(String name) throws IOException {
		Path file = root.resolve(name);
		Files.createDirectories(file.getParent());
		assertTrue(Files.createFile(file).toFile().setExecutable(true));
		return file;
	}
}
