package dev.warpscope.headless.tests.base;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import dev.warpscope.core.model.Frame;
import dev.warpscope.core.model.SourceLocation;
import dev.warpscope.core.model.UserCode;

class UserCodeTest {
	@ParameterizedTest
	@ValueSource(strings = {"/usr/local/cuda/bin/../targets/x86_64-linux/include/cuda_fp16.hpp",
			"/usr/local/cuda-12.4/include/thrust/reduce.h", "/usr/local/cuda/bin/../include/math_functions.h",
			"/opt/cuda/bin//../include/cub/cub.cuh", "sm_30_intrinsics.hpp", "/usr/include/cuda_fp16.hpp",
			"C:\\Program Files\\NVIDIA GPU Computing Toolkit\\CUDA\\v12.4\\include\\mma.hpp"})
	void knowsToolkitHeaders(String path) {
		assertTrue(UserCode.isToolkit(new SourceLocation(path, 1)));
		assertFalse(UserCode.isUser(new SourceLocation(path, 1)));
	}

	@ParameterizedTest
	@ValueSource(strings = {"/usr/include/c++/13/bits/stl_vector.h", "../sysdeps/unix/syscall-template.S",
			"./nptl/pthread_create.c", "pthread_create.c", "./stdlib/abort.c",
			"/tmp/tmpxft_0000026b_00000000-6_a.cudafe1.stub.c"})
	void systemAndGeneratedFilesAreNobodys(String path) {
		assertFalse(UserCode.isToolkit(new SourceLocation(path, 1)));
		assertFalse(UserCode.isUser(new SourceLocation(path, 1)));
	}

	@ParameterizedTest
	@ValueSource(strings = {"blur.cu", "/home/me/cuda/solver.cu", "/home/me/app/include/grid.cuh", "cuda_helpers.h"})
	void knowsTheUsersFiles(String path) {
		assertTrue(UserCode.isUser(new SourceLocation(path, 1)));
	}

	@Test
	void firstUserFrameSkipsDriverAndStubs() {
		Frame mine = frame(3, "main", "a.cu");
		assertEquals(Optional.of(mine), UserCode.firstUserFrame(List.of(
				new Frame(0, 0, Frame.UNKNOWN, Optional.empty(), Optional.of("libcuda.so.1")),
				frame(1, "__device_stub__Z1kv", "a.cu"), frame(2, "void __wrapper__device_stub_k<int>", "a.cu"),
				mine)));
	}

	@Test
	void glibcIsKnownByItsFunctions() {
		assertFalse(UserCode.isUser(frame(0, "__GI__IO_fwrite", "./libio/iofwrite.c")));
	}

	@Test
	void tidiesInternalNames() {
		assertEquals("__float2half", UserCode.tidy("_INTERNAL_6960b0f0_10_inlined_cu_3d0ebd5f::__float2half"));
		assertEquals("grid::at", UserCode.tidy("grid::at"));
	}

	private static Frame frame(int level, String function, String file) {
		return new Frame(level, 0, function, Optional.of(new SourceLocation(file, 1)), Optional.empty());
	}
}
