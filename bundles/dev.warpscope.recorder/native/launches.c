/* Launches of kernels and of graphs, with their arguments. Each is noted before it is made, as it may never return. */
#include "recorder.h"

#include <stdlib.h>
#include <string.h>

enum { ARGUMENT_BYTES = 4096, PARAMETERS = 256, GRAPH_DEPTH = 8, KERNEL_NODE = 0, CHILD_GRAPH_NODE = 4 };

/* What the driver is told of a launch, in the layout of its description of a graph's kernel. */
struct launch {
	word function;
	uint32_t grid[3], block[3], shared_bytes;
	void **parameters, **extra;
	word kernel, context;
};

/* The layout of cuLaunchKernelEx's first argument. */
struct configuration {
	uint32_t grid[3], block[3], shared_bytes;
	word stream;
};

/* The content of a KERNEL entry. */
struct kernel {
	uint32_t name;
	struct parameter parameters[PARAMETERS];
};

/* From the driver's handles to ids, and from a name's id, or a nameless kernel's handle, to its number of launches. */
static struct table ids, counts;

/* A launch takes a handle of either of two kinds, and each kind has its own functions to ask. */
static const struct {
	const char *name, *parameter;
} questions[] = {{"cuKernelGetName", "cuKernelGetParamInfo"}, {"cuFuncGetName", "cuFuncGetParamInfo"}};

/* Asks the driver for a kernel's symbol and parameters. Returns the symbol, or NULL. */
static const char *describe(word handle, struct kernel *kernel, size_t *count)
{
	static size_t last_kind;
	/* Read once: another thread may change it, and the same kind would then be tried twice. */
	size_t first_kind = __atomic_load_n(&last_kind, __ATOMIC_RELAXED);
	for (size_t tried = 0; tried < COUNT_OF(questions); tried++) {
		size_t kind = (first_kind + tried) % COUNT_OF(questions);
		int (*ask_name)(const char **, word) = driver_function(questions[kind].name);
		int (*ask_parameter)(word, size_t, size_t *, size_t *) = driver_function(questions[kind].parameter);
		const char *symbol = NULL;
		if (ask_name && ask_name(&symbol, handle) == SUCCESS && symbol) {
			__atomic_store_n(&last_kind, kind, __ATOMIC_RELAXED);
			size_t offset, size;
			/* The driver tells the number of parameters only by refusing the one after the last. */
			while (ask_parameter && *count < PARAMETERS && ask_parameter(handle, *count, &offset, &size) == SUCCESS) {
				kernel->parameters[(*count)++] = (struct parameter) {(uint32_t) offset, (uint32_t) size};
			}
			return symbol;
		}
	}
	return NULL;
}

static uint32_t kernel_id(word handle)
{
	lock();
	uint32_t id = (uint32_t) table_get(&ids, handle);
	unlock();
	if (id || !handle) {
		return id;
	}
	struct kernel kernel;
	size_t count = 0;
	const char *symbol = describe(handle, &kernel, &count);
	lock();
	kernel.name = symbol ? intern_text(symbol) : 0;
	id = intern(KERNEL, &kernel, sizeof kernel.name + count * sizeof kernel.parameters[0]);
	if (id) {
		table_put(&ids, handle, id);
	}
	unlock();
	return id;
}

/* Arguments may come packed in one buffer: `extra` then lists the keys 1 for its address and 2 for that of its size. */
static size_t copy_packed(void **extra, char *arguments)
{
	enum { BUFFER = 1, BUFFER_SIZE = 2 };
	const void *buffer = NULL;
	const size_t *size = NULL;
	for (; extra[0] == POINTER(BUFFER) || extra[0] == POINTER(BUFFER_SIZE); extra += 2) {
		if (extra[0] == POINTER(BUFFER)) {
			buffer = extra[1];
		} else {
			size = extra[1];
		}
	}
	if (!buffer || !size) {
		return 0;
	}
	size_t kept = *size < ARGUMENT_BYTES ? *size : ARGUMENT_BYTES;
	memcpy(arguments, buffer, kept);
	return kept;
}

/* Lays the arguments out as the kernel sees them. Returns how many bytes that took. */
static size_t copy_arguments(const struct launch *launch, uint32_t id, char *arguments)
{
	if (!launch->parameters || !id) {
		return launch->extra ? copy_packed(launch->extra, arguments) : 0;
	}
	size_t size, end = 0;
	const struct kernel *kernel = dictionary_content(id, &size);
	for (size_t index = 0; index < (size - sizeof kernel->name) / sizeof kernel->parameters[0]; index++) {
		struct parameter parameter = kernel->parameters[index];
		if (parameter.offset < end || (uint64_t) parameter.offset + parameter.size > ARGUMENT_BYTES
				|| !launch->parameters[index]) {
			break;
		}
		memset(arguments + end, 0, parameter.offset - end);
		memcpy(arguments + parameter.offset, launch->parameters[index], parameter.size);
		end = parameter.offset + parameter.size;
	}
	return end;
}

/* Appends a launch to a ring. Returns whether a stop is wanted before it. */
static bool note_launch(struct call *call, enum section_name ring, const struct launch *launch, word stream)
{
	char arguments[ARGUMENT_BYTES];
	word handle = launch->function ? launch->function : launch->kernel;
	struct launch_entry entry = {.entry.type = LAUNCH, .origin = call->origin, .shared_bytes = launch->shared_bytes,
			.stream = stream, .kernel = kernel_id(handle)};
	memcpy(entry.grid, launch->grid, sizeof entry.grid);
	memcpy(entry.block, launch->block, sizeof entry.block);
	entry.entry.size = (uint32_t) (sizeof entry + copy_arguments(launch, entry.kernel, arguments));
	size_t size;
	uint32_t name = entry.kernel ? ((const struct kernel *) dictionary_content(entry.kernel, &size))->name : 0;
	lock();
	if (ring == HISTORY) {
		uint64_t key = name ? name : handle;
		entry.ordinal = table_get(&counts, key) + 1;
		table_put(&counts, key, entry.ordinal);
		__atomic_add_fetch(&record->launches, 1, __ATOMIC_RELAXED);
	}
	stamp(&entry.origin);
	append(ring, &entry.entry, sizeof entry, arguments);
	unlock();
	call->origin = entry.origin;
	return ring == HISTORY && name && is_stop_wanted(dictionary_content(name, &size), entry.ordinal);
}

static int launch_watched(struct call *call)
{
	check_watches(WATCH_BEFORE_LAUNCH, call->origin.sequence);
	int result = call_driver(call);
	if (result == SUCCESS) {
		check_watches(WATCH_AFTER_LAUNCH, call->origin.sequence);
	}
	return result;
}

int launch_kernel(struct call *call)
{
	const word *a = call->arguments;
	struct launch launch = {a[0], {(uint32_t) a[1], (uint32_t) a[2], (uint32_t) a[3]},
			{(uint32_t) a[4], (uint32_t) a[5], (uint32_t) a[6]}, (uint32_t) a[7], POINTER(a[9]),
			call->function->action == LAUNCH_KERNEL ? POINTER(a[10]) : NULL, 0, 0};
	word stream = a[8];
	if (call->function->action == LAUNCH_CONFIGURED) {
		const struct configuration *configuration = POINTER(a[0]);
		if (!configuration) {
			return call_driver(call);
		}
		launch = (struct launch) {.function = a[1], .shared_bytes = configuration->shared_bytes,
				.parameters = POINTER(a[2]), .extra = POINTER(a[3])};
		memcpy(launch.grid, configuration->grid, sizeof launch.grid);
		memcpy(launch.block, configuration->block, sizeof launch.block);
		stream = configuration->stream;
	}
	stream = stream_of(call, stream);
	if (is_capturing(stream)) {
		return call_driver(call);
	}
	call->origin.stack = current_stack();
	if (note_launch(call, HISTORY, &launch, stream)) {
		/* Else a breakpoint that is now set in the kernel would be hit by an earlier launch that is still queued. */
		int (*synchronize)(void) = driver_function("cuCtxSynchronize");
		if (synchronize && !any_capture()) {
			synchronize();
		}
		pause_for_debugger((struct pause) {.reason = BEFORE_LAUNCH, .sequence = call->origin.sequence});
	}
	return launch_watched(call);
}

int launch_graph(struct call *call)
{
	word stream = stream_of(call, call->arguments[1]);
	if (is_capturing(stream)) {
		return call_driver(call);
	}
	note(call, HISTORY, (struct call_entry) {.entry.type = GRAPH_LAUNCH, .target = call->arguments[0],
			.stream = stream});
	__atomic_add_fetch(&record->launches, 1, __ATOMIC_RELAXED);
	return launch_watched(call);
}

static void note_kernels_of(struct call *call, word executable, word graph, int depth)
{
	int (*list)(word, word *, size_t *) = driver_function("cuGraphGetNodes");
	int (*ask_type)(word, int *) = driver_function("cuGraphNodeGetType");
	int (*ask_launch)(word, struct launch *) = driver_function("cuGraphKernelNodeGetParams_v2");
	int (*ask_child)(word, word *) = driver_function("cuGraphChildGraphNodeGetGraph");
	size_t count = 0;
	if (!list || !ask_type || !ask_launch || !ask_child || list(graph, NULL, &count) != SUCCESS || count == 0) {
		return;
	}
	word *nodes = calloc(count, sizeof *nodes);
	if (!nodes || list(graph, nodes, &count) != SUCCESS) {
		count = 0;
	}
	for (size_t index = 0; index < count; index++) {
		int type = -1;
		struct launch launch = {0};
		word child;
		ask_type(nodes[index], &type);
		if (type == KERNEL_NODE && ask_launch(nodes[index], &launch) == SUCCESS) {
			note_launch(call, GRAPHS, &launch, executable);
		} else if (type == CHILD_GRAPH_NODE && depth < GRAPH_DEPTH && ask_child(nodes[index], &child) == SUCCESS) {
			note_kernels_of(call, executable, child, depth + 1);
		}
	}
	free(nodes);
}

/* Notes the kernels that each launch of an executable graph will run. */
void define_graph(struct call *call, word executable, word graph)
{
	note(call, GRAPHS, (struct call_entry) {.entry.type = GRAPH_DEFINED, .target = executable});
	note_kernels_of(call, executable, graph, 0);
}

/* Once code is unloaded, the driver may give its handles to other kernels. */
void forget_kernels(void)
{
	lock();
	table_clear(&ids);
	unlock();
}

void forget_launch_counts(void)
{
	table_clear(&ids);
	table_clear(&counts);
}
