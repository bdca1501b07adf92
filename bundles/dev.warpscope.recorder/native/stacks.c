/* Host stacks. Each different one is stored once, as modules and addresses; Warpscope finds the lines later. */
#include "recorder.h"

#include <limits.h>
#include <stdlib.h>

/* From the hash of a stack's addresses to its id. */
static struct table known;
/* Whether other code may have come to lie at those addresses. */
static bool outdated;

/* The modules that a stack's addresses lie in. */
struct search {
	const struct stack *stack;
	const char *paths[STACK_DEPTH];
	uintptr_t bases[STACK_DEPTH];
};

/* The recorder's own frames get no module, and so are left out. */
static int visit(struct dl_phdr_info *module, size_t size, void *data)
{
	(void) size;
	struct search *search = data;
	for (int index = 0; index < search->stack->count && !segment_at(module, PT_LOAD, (uintptr_t) visit); index++) {
		if (segment_at(module, PT_LOAD, search->stack->addresses[index])) {
			search->paths[index] = module->dlpi_name;
			search->bases[index] = module->dlpi_addr;
		}
	}
	return 0;
}

/* The program itself has no name in the list of modules, and a library may have a relative one. */
static uint32_t module_id(const char *path)
{
	static char absolute[PATH_MAX];
	if (!path[0]) {
		return record->program;
	}
	return intern_text(path[0] != '/' && realpath(path, absolute) ? absolute : path);
}

/* Stores a stack that is new. The loader takes a lock of its own, so it is asked while ours is not held. */
static uint32_t store(const struct stack *stack, uint64_t key)
{
	struct search search = {.stack = stack};
	dl_iterate_phdr(visit, &search);
	struct frame frames[STACK_DEPTH] = {0};
	size_t kept = 0;
	lock();
	for (int index = 0; index < stack->count; index++) {
		if (search.paths[index]) {
			frames[kept].module = module_id(search.paths[index]);
			frames[kept++].return_address = stack->addresses[index] - search.bases[index];
		}
	}
	uint32_t id = intern(STACK, frames, kept * sizeof frames[0]);
	if (id) {
		table_put(&known, key, id);
	}
	unlock();
	return id;
}

/* The id of the caller's stack. One that comes a second time is remembered, and then need not be unwound. */
uint32_t current_stack(void)
{
	const word *top = __builtin_frame_address(0);
	lock();
	if (__atomic_exchange_n(&outdated, false, __ATOMIC_RELAXED)) {
		forget_stacks();
	}
	uint32_t id = recognise_stack(top);
	unlock();
	if (id) {
		return id;
	}
	struct stack stack = {.top = top};
	unwind(&stack);
	uint64_t key = hash_of(stack.addresses, (size_t) stack.count * sizeof stack.addresses[0]);
	lock();
	id = (uint32_t) table_get(&known, key);
	if (id) {
		remember_stack(&stack, id);
	}
	unlock();
	return id ? id : store(&stack, key);
}

void code_was_unloaded(void)
{
	__atomic_store_n(&outdated, true, __ATOMIC_RELAXED);
}

void forget_stacks(void)
{
	table_clear(&known);
	forget_remembered_stacks();
}
