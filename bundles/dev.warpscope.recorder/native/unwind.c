/*
 * Unwinds the host stack, and recognises a stack that was unwound before: unwinding costs about as much as a launch,
 * and most launches come from a few places.
 *
 * An unwinder's result follows from the stack pointer, the return addresses and the saved frame pointers, which alone
 * tell the size of a frame that uses alloca. Where all of those are the same, so is the stack.
 */
#include "recorder.h"

#include <execinfo.h>
#include <unwind.h>

enum { REMEMBERED = 256, PROBES = 8, WITNESSES = 3 * STACK_DEPTH };
/* A function saves registers within this many words of its return address. The rest of its frame is never read. */
enum { SAVING_WORDS = 32 };

/* The C library's own unwinder. Linking it would load it into every child, perhaps in the place of a newer one. */
static const char UNWINDER[] = "libgcc_s.so.1";
static _Unwind_Reason_Code (*walk_frames)(_Unwind_Trace_Fn, void *);
static _Unwind_Ptr (*address_in)(struct _Unwind_Context *);
static _Unwind_Word (*stack_pointer_in)(struct _Unwind_Context *);

/* A stack that was seen, and the words that prove it to be there again, in ascending order of their places. */
static struct memory {
	const word *top;
	uint32_t id, count;
	const word *places[WITNESSES];
	word values[WITNESSES];
} memories[REMEMBERED];

/* The first backtrace loads the unwinder, which should not happen inside a call of the driver. */
void prepare_unwinder(void)
{
	void *address;
	backtrace(&address, 1);
	void *address_function = library_function(UNWINDER, "_Unwind_GetIP");
	void *pointer_function = library_function(UNWINDER, "_Unwind_GetCFA");
	if (address_function && pointer_function) {
		__atomic_store_n(&address_in, address_function, __ATOMIC_RELAXED);
		__atomic_store_n(&stack_pointer_in, pointer_function, __ATOMIC_RELAXED);
		__atomic_store_n(&walk_frames, library_function(UNWINDER, "_Unwind_Backtrace"), __ATOMIC_RELEASE);
	}
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data)
{
	struct stack *stack = data;
	word address = address_in(frame);
	const word *slot = (const word *) POINTER(stack_pointer_in(frame)) - 1;
	if (address && (stack->count > 0 || slot > stack->top)) {
		stack->addresses[stack->count] = address;
		stack->slots[stack->count++] = slot;
	}
	return stack->count < STACK_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Fills in the callers of the function whose frame is at the stack's top. */
void unwind(struct stack *stack)
{
	if (!__atomic_load_n(&walk_frames, __ATOMIC_ACQUIRE)) {
		prepare_unwinder();
	}
	if (walk_frames) {
		walk_frames(add_frame, stack);
	}
}

static struct memory *memory_for(const word *top, size_t probe)
{
	return &memories[(hash_of(&top, sizeof top) + probe) % REMEMBERED];
}

/* The id of the remembered stack that is now at `top`, or 0. A word is read only if those before it show its frame. */
uint32_t recognise_stack(const word *top)
{
	for (size_t probe = 0; probe < PROBES; probe++) {
		const struct memory *memory = memory_for(top, probe);
		uint32_t same = 0;
		while (memory->top == top && same < memory->count && *memory->places[same] == memory->values[same]) {
			same++;
		}
		if (memory->top == top && same == memory->count) {
			return memory->id;
		}
	}
	return 0;
}

/* Whether the frames lie one above the other, as they do unless a signal or a coroutine has changed stacks. */
static bool is_plain(const struct stack *stack)
{
	const word *below = stack->top;
	for (int index = 0; index < stack->count; index++) {
		const word *slot = stack->slots[index];
		if (slot <= below || *slot != stack->addresses[index]) {
			return false;
		}
		below = slot;
	}
	return stack->count > 0;
}

/* A frame pointer leads up the stack, to where one of the callers has saved its registers. */
static bool may_be_frame_pointer(const struct stack *stack, int frame, word value)
{
	for (int caller = frame + 1; caller < stack->count; caller++) {
		if ((word) (uintptr_t) stack->slots[caller] - value <= SAVING_WORDS * sizeof(word)) {
			return true;
		}
	}
	return false;
}

void remember_stack(const struct stack *stack, uint32_t id)
{
	static size_t turn;
	if (!is_plain(stack)) {
		return;
	}
	struct memory memory = {.top = stack->top, .id = id};
	const word *place = stack->top;
	for (int frame = 0; frame < stack->count; frame++) {
		const word *slot = stack->slots[frame];
		if (slot - place > SAVING_WORDS) {
			place = slot - SAVING_WORDS;
		}
		for (; place <= slot; place++) {
			if (place != slot && !may_be_frame_pointer(stack, frame, *place)) {
				continue;
			}
			if (memory.count == WITNESSES) {
				return;
			}
			memory.places[memory.count] = place;
			memory.values[memory.count++] = *place;
		}
	}
	*memory_for(stack->top, turn++ % PROBES) = memory;
}

void forget_remembered_stacks(void)
{
	for (size_t index = 0; index < REMEMBERED; index++) {
		if (memories[index].top) {
			memories[index].top = NULL;
		}
	}
}
