package dev.warpscope.project.language;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The words that CUDA adds to declarations. */
final class Qualifiers {
	/** No macro can stand for this one, since the standard library uses the same word inside attributes. */
	static final String NO_INLINE = "__noinline__";

	private static final List<String> PLAIN = List.of("__global__", "__device__", "__host__", "__shared__",
			"__constant__", "__managed__", "__grid_constant__", "__inline_hint__");
	private static final List<String> WITH_ARGUMENTS = List.of("__launch_bounds__", "__cluster_dims__", "__maxnreg__",
			"__block_size__", "__align__", "__builtin_align__");
	private static final String FORCE_INLINE = "__forceinline__";

	private Qualifiers() {
	}

	static Stream<String> names() {
		return Stream.of(PLAIN, WITH_ARGUMENTS, List.of(FORCE_INLINE, NO_INLINE, "__restrict__")).flatMap(List::stream);
	}

	/** Macros that make them harmless to a C++ parser until the toolkit's headers, if read, define them. */
	static Map<String, String> macros() {
		Map<String, String> macros = new HashMap<>(Map.of(FORCE_INLINE, "inline"));
		PLAIN.forEach(name -> macros.put(name, ""));
		WITH_ARGUMENTS.forEach(name -> macros.put(name + "(...)", ""));
		return macros;
	}
}
