/*
 * Reads the loaded modules' own tables. The loader's functions would do as well, but they take its lock, which a
 * library's constructor holds while it waits for a thread, and they clear the error that dlerror has yet to report.
 */
#include "recorder.h"

#include <string.h>

static const char DRIVER[] = "libcuda.so.1";

/* The segment of a type that holds an address, or NULL. */
const Elf64_Phdr *segment_at(const struct dl_phdr_info *module, uint32_t type, uintptr_t address)
{
	for (size_t index = 0; index < module->dlpi_phnum; index++) {
		const Elf64_Phdr *segment = &module->dlpi_phdr[index];
		if (segment->p_type == type && address - module->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
			return segment;
		}
	}
	return NULL;
}

static const Elf64_Dyn *dynamic_entries(const struct dl_phdr_info *module)
{
	static const Elf64_Dyn none;
	for (size_t index = 0; index < module->dlpi_phnum; index++) {
		if (module->dlpi_phdr[index].p_type == PT_DYNAMIC) {
			return POINTER(module->dlpi_addr + module->dlpi_phdr[index].p_vaddr);
		}
	}
	return &none;
}

/* The value of a module's dynamic entry, or 0. */
word dynamic_value(const struct dl_phdr_info *module, int64_t tag)
{
	const Elf64_Dyn *entry = dynamic_entries(module);
	while (entry->d_tag != DT_NULL && entry->d_tag != tag) {
		entry++;
	}
	return entry->d_tag == tag ? entry->d_un.d_val : 0;
}

/* The table that a dynamic entry points to, or NULL. The loader makes the address absolute only if it can write it. */
const void *dynamic_table(const struct dl_phdr_info *module, int64_t tag)
{
	word address = dynamic_value(module, tag);
	return POINTER(address && address < module->dlpi_addr ? module->dlpi_addr + address : address);
}

/* Whether a module names a library, with DT_SONAME as itself or with DT_NEEDED as one that it needs. */
static bool names_library(const struct dl_phdr_info *module, int64_t tag, const char *library)
{
	const char *names = dynamic_table(module, DT_STRTAB);
	for (const Elf64_Dyn *entry = dynamic_entries(module); names && entry->d_tag != DT_NULL; entry++) {
		if (entry->d_tag == tag && strcmp(names + entry->d_un.d_val, library) == 0) {
			return true;
		}
	}
	return false;
}

bool names_driver(const struct dl_phdr_info *module, int64_t tag)
{
	return names_library(module, tag, DRIVER);
}

/* Only the hash tables tell. In GNU's, the last symbol ends the chain that starts latest. */
static size_t symbol_count(const struct dl_phdr_info *module)
{
	const uint32_t *plain = dynamic_table(module, DT_HASH), *gnu = dynamic_table(module, DT_GNU_HASH);
	if (plain || !gnu) {
		return plain ? plain[1] : 0;
	}
	const uint32_t *buckets = gnu + 4 + 2 * gnu[2], *chains = buckets + gnu[0];
	uint32_t last = 0;
	for (uint32_t bucket = 0; bucket < gnu[0]; bucket++) {
		last = buckets[bucket] > last ? buckets[bucket] : last;
	}
	while (last >= gnu[1] && !(chains[last - gnu[1]] & 1)) {
		last++;
	}
	return last + 1;
}

struct search {
	const char *library, *symbol;
	void *address;
};

static int find_in_library(struct dl_phdr_info *module, size_t size, void *data)
{
	(void) size;
	struct search *search = data;
	if (!names_library(module, DT_SONAME, search->library)) {
		return 0;
	}
	const Elf64_Sym *symbols = dynamic_table(module, DT_SYMTAB);
	const char *names = dynamic_table(module, DT_STRTAB);
	for (size_t index = symbol_count(module); index-- > 0 && !search->address;) {
		const Elf64_Sym *symbol = &symbols[index];
		if (symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC
				&& strcmp(names + symbol->st_name, search->symbol) == 0) {
			search->address = POINTER(module->dlpi_addr + symbol->st_value);
		}
	}
	return 1;
}

/* A library's own function, if the program has loaded that library and the library has it. */
void *library_function(const char *library, const char *symbol)
{
	struct search search = {library, symbol, NULL};
	dl_iterate_phdr(find_in_library, &search);
	return search.address;
}

void *driver_function(const char *symbol)
{
	return library_function(DRIVER, symbol);
}

static int find_code(struct dl_phdr_info *module, size_t size, void *address)
{
	(void) size;
	const Elf64_Phdr *segment = segment_at(module, PT_LOAD, (uintptr_t) address);
	if (!segment) {
		return 0;
	}
	return segment->p_flags & PF_X && module->dlpi_name[0] ? 1 : -1;
}

/* Whether an address is code of a library. The program itself may hold just a stub that leads back to our wrapper. */
bool is_library_code(void *address)
{
	return address && dl_iterate_phdr(find_code, address) > 0;
}
