/*
 * Redirects the calls of modules that are linked to the driver, by writing wrappers into their tables of addresses.
 * Exporting the driver's names would be simpler, but would also capture a program's variables, shims and weak
 * references of those names.
 */
#include "recorder.h"

#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096 };

/* What each wrapped name stands for: in the global scope, and in the driver. */
struct targets {
	unsigned long long loads;
	void *global[FUNCTION_COUNT], *in_driver[FUNCTION_COUNT];
};

/* The loader makes the whole pages of one segment read-only when it is done with them. */
static void write_slot(const struct dl_phdr_info *module, void **slot, void *wrapper)
{
	uintptr_t page = (uintptr_t) slot / PAGE * PAGE;
	bool sealed = segment_at(module, PT_GNU_RELRO, page + PAGE - 1);
	const Elf64_Phdr *segment = segment_at(module, PT_LOAD, (uintptr_t) slot);
	if (!segment || !(segment->p_flags & PF_W) || (sealed && mprotect(POINTER(page), PAGE, PROT_READ | PROT_WRITE))) {
		return;
	}
	__atomic_store_n(slot, wrapper, __ATOMIC_RELEASE);
	if (sealed) {
		mprotect(POINTER(page), PAGE, PROT_READ);
	}
}

static void redirect(const struct dl_phdr_info *module, int64_t table, int64_t size, const struct targets *targets)
{
	const Elf64_Rela *relocations = dynamic_table(module, table);
	const Elf64_Sym *symbols = dynamic_table(module, DT_SYMTAB);
	const char *names = dynamic_table(module, DT_STRTAB);
	size_t count = relocations ? dynamic_value(module, size) / sizeof *relocations : 0;
	/* Those at the start of the main table name no symbol, and in a large library they are nearly all. */
	for (size_t at = table == DT_RELA ? dynamic_value(module, DT_RELACOUNT) : 0; at < count; at++) {
		word type = ELF64_R_TYPE(relocations[at].r_info);
		const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[at].r_info)];
		if ((type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) || symbol->st_shndx != SHN_UNDEF) {
			continue;
		}
		size_t index = function_index(names + symbol->st_name);
		if (index == FUNCTION_COUNT) {
			continue;
		}
		void *target = targets->global[index];
		if (!target && names_driver(module, DT_NEEDED)) {
			target = targets->in_driver[index];
		}
		/* A slot that is bound at its first call leads back into its own module until then. */
		void **slot = POINTER(module->dlpi_addr + relocations[at].r_offset);
		bool unbound = type == R_X86_64_JUMP_SLOT && segment_at(module, PT_LOAD, (uintptr_t) *slot);
		if (target && (*slot == target || unbound) && is_library_code(target)) {
			write_slot(module, slot, wrapper_for(index, target));
		}
	}
}

/* If a module has been added since the targets were looked up, the loader may still be at work on it. */
static int redirect_module(struct dl_phdr_info *module, size_t size, void *data)
{
	(void) size;
	const struct targets *targets = data;
	if (module->dlpi_adds != targets->loads) {
		return 1;
	}
	redirect(module, DT_JMPREL, DT_PLTRELSZ, targets);
	redirect(module, DT_RELA, DT_RELASZ, targets);
	return 0;
}

static int count_changes(struct dl_phdr_info *module, size_t size, void *data)
{
	(void) size;
	unsigned long long *counts = data;
	counts[0] = module->dlpi_adds;
	counts[1] = module->dlpi_subs;
	return 1;
}

/*
 * Deals with the modules that were loaded since the last time. It uses the loader, so it is called only at the start
 * and where the program is about to call dlsym, which is also how it reaches a library that it has just loaded.
 */
void notice_modules(void)
{
	static unsigned long long loads_seen, unloads_seen;
	static THREAD_LOCAL bool busy;
	unsigned long long counts[2];
	dl_iterate_phdr(count_changes, counts);
	if (busy || counts[0] == __atomic_load_n(&loads_seen, __ATOMIC_ACQUIRE)) {
		return;
	}
	busy = true;
	if (__atomic_exchange_n(&unloads_seen, counts[1], __ATOMIC_RELAXED) != counts[1]) {
		code_was_unloaded();
	}
	int interrupted = 0;
	if (driver_function("cuInit")) {
		prepare_unwinder();
		find_context_function();
		dl_iterate_phdr(count_changes, counts);
		/* dlsym waits for the loader, so every module that was counted is whole afterwards. */
		struct targets targets = {.loads = counts[0]};
		for (size_t index = 0; index < FUNCTION_COUNT; index++) {
			targets.global[index] = global_function(functions[index].symbol);
			targets.in_driver[index] = driver_function(functions[index].symbol);
		}
		interrupted = dl_iterate_phdr(redirect_module, &targets);
	}
	if (!interrupted) {
		__atomic_store_n(&loads_seen, counts[0], __ATOMIC_RELEASE);
	}
	busy = false;
}
