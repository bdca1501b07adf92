/* What the parts of the recorder offer each other. */
#pragma once
#define _GNU_SOURCE
#include <link.h>
#include <stdbool.h>
#include <stddef.h>

#include "format.h"

/* glibc 2.34 gave these a new version. The first one keeps the library loadable on older systems. */
__asm__(".symver dlerror, dlerror@GLIBC_2.2.5");
__asm__(".symver dlvsym, dlvsym@GLIBC_2.2.5");

#define EXPORTED __attribute__((visibility("default")))
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* An integer or a pointer as the driver takes it. Above a 32-bit argument there may be any bits. */
typedef uint64_t word;
#define POINTER(value) ((void *) (uintptr_t) (value))

enum { SUCCESS = 0, ARGUMENT_WORDS = 12, PER_THREAD_STREAM = 2 };

/* What the recorder does about a function. Functions with the same action have the same leading arguments. */
enum action {
	NOTE_FAILURE, FIND_FUNCTION, LAUNCH_KERNEL, LAUNCH_COOPERATIVE, LAUNCH_CONFIGURED, LAUNCH_GRAPH, DEFINE_GRAPH,
	REDEFINE_GRAPH, CHANGE_GRAPH, BEGIN_CAPTURE, END_CAPTURE, ALLOCATE, ALLOCATE_PITCHED, ALLOCATE_MANAGED,
	ALLOCATE_ASYNC, ALLOCATE_FROM_POOL, ALLOCATE_PINNED, CREATE_PHYSICAL, REGISTER, MAP, FREE, UNMAP, COPY_LINEAR,
	COPY_PEER, COPY_2D, COPY_3D, SET_LIMIT, UNLOAD, DESTROY_CONTEXT, WAIT_FOR_ALL,
	WAIT_FOR_CONTEXT, WAIT_FOR_STREAM
};

/* A function of the driver, by the name that it exports and the one that cuGetProcAddress takes. */
struct function {
	const char *symbol, *name;
	int since; /* the first CUDA version in which the name has these arguments */
	enum action action;
	bool per_thread; /* whether stream 0 means the thread's own stream */
};

/* One call of the program. */
struct call {
	const struct function *function;
	void *real;
	word arguments[ARGUMENT_WORDS];
	struct origin origin;
};

/* interpose.c */
enum {
#define FUNCTION(symbol, name, since, action, per_thread) INDEX_##symbol,
#include "functions.def"
	FUNCTION_COUNT
};
extern const struct function functions[];
size_t function_index(const char *symbol);
void *global_function(const char *symbol);
void *wrapper_for(size_t index, void *real);
void *wrapper_for_version(const char *name, int version, bool per_thread, void *real);

/* modules.c */
const Elf64_Phdr *segment_at(const struct dl_phdr_info *module, uint32_t type, uintptr_t address);
word dynamic_value(const struct dl_phdr_info *module, int64_t tag);
const void *dynamic_table(const struct dl_phdr_info *module, int64_t tag);
bool names_driver(const struct dl_phdr_info *module, int64_t tag);
void *library_function(const char *library, const char *symbol);
void *driver_function(const char *symbol);
bool is_library_code(void *address);

/* linked.c */
void notice_modules(void);

/* calls.c */
void find_context_function(void);
word current_context(void);
int handle(struct call *call);
int call_driver(const struct call *call);
word stream_of(const struct call *call, word stream);
bool is_capturing(word stream);
bool any_capture(void);
void note(struct call *call, enum section_name ring, struct call_entry entry);

/* record.c. The functions of the second group, and all use of `record`, need the lock. */
extern struct header *record;
bool start_recording(void);
void lock(void);
void unlock(void);

uint32_t intern(enum entry_type type, const void *content, size_t size);
uint32_t intern_text(const char *text);
void *dictionary_content(uint32_t id, size_t *size);
void append(enum section_name ring, const struct entry *entry, size_t size, const void *rest);
void stamp(struct origin *origin);

/* table.c: a map from numbers other than 0 to numbers other than 0. */
enum { TABLE_SLOTS = 1 << 16 };
struct table {
	size_t used;
	struct {
		uint64_t key, value;
	} slots[TABLE_SLOTS];
};
uint64_t table_get(const struct table *table, uint64_t key);
bool table_put(struct table *table, uint64_t key, uint64_t value);
void table_clear(struct table *table);
uint64_t hash_of(const void *content, size_t size);

/* unwind.c. The functions of the second group need the lock. */
enum { STACK_DEPTH = 40 };
struct stack {
	const word *top; /* where the innermost function has saved its caller's frame pointer */
	int count;
	word addresses[STACK_DEPTH];
	const word *slots[STACK_DEPTH]; /* where each return address is kept */
};
void prepare_unwinder(void);
void unwind(struct stack *stack);

uint32_t recognise_stack(const word *top);
void remember_stack(const struct stack *stack, uint32_t id);
void forget_remembered_stacks(void);

/* stacks.c */
uint32_t current_stack(void);
void code_was_unloaded(void);
void forget_stacks(void);

/* launches.c */
int launch_kernel(struct call *call);
int launch_graph(struct call *call);
void define_graph(struct call *call, word executable, word graph);
void forget_kernels(void);
void forget_launch_counts(void);

/* allocations.c */
void note_allocation(struct call *call);
int free_memory(struct call *call);
void forget_allocations(void);

/* control.c */
extern const volatile struct control *control;
void open_control(const char *folder);
void wait_for_debugger(void);
bool is_stop_wanted(const char *symbol, uint64_t ordinal);
void pause_for_debugger(struct pause why);

/* watches.c */
void check_watches(enum pause_reason moment, uint64_t sequence);
void memory_may_change(void);
void end_watches_in(uint64_t address, uint64_t bytes);
