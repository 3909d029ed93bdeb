#include "trace.h"

#include "support.h"

#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Pages that are never written cost nothing. The last part is kept for the list of loaded code. */
enum { CAPACITY = 1 << 22, KEPT_FOR_CODE = 1 << 17, RECORD_WORDS = sizeof(protocol_record) / sizeof(uint64_t) };

static uint64_t *buffer;
static atomic_size_t used;

void harness_trace_init(void) {
    if (!buffer) buffer = harness_allocate(CAPACITY * sizeof *buffer);
}

uint64_t *harness_trace_add(protocol_record_kind kind, size_t words) {
    size_t at = atomic_load(&used), limit = kind == RECORD_CODE ? CAPACITY : CAPACITY - KEPT_FOR_CODE;
    do {
        if (at + RECORD_WORDS + words > limit) return NULL;
    } while (!atomic_compare_exchange_weak(&used, &at, at + RECORD_WORDS + words));
    buffer[at] = kind;
    buffer[at + 1] = words;
    return buffer + at + RECORD_WORDS;
}

static void add_code(uint64_t start, uint64_t size, uint64_t offset, const char *path) {
    size_t length = strlen(path), path_words = length / sizeof(uint64_t) + 1;
    uint64_t *words = harness_trace_add(RECORD_CODE, 3 + path_words);
    if (!words) return;
    words[0] = start;
    words[1] = start + size;
    words[2] = offset;
    words[2 + path_words] = 0;
    memcpy(words + 3, path, length + 1);
}

static int add_object(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    char *path = realpath(*object->dlpi_name ? object->dlpi_name : "/proc/self/exe", NULL);
    const char *name = path ? path : strstr(object->dlpi_name, "vdso") ? "[vdso]" : "[unknown]";
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
            add_code(object->dlpi_addr + segment->p_vaddr, segment->p_memsz, segment->p_offset, name);
    }
    free(path);
    return 0;
}

harness_trace harness_trace_take(void) {
    dl_iterate_phdr(add_object, NULL);
    return (harness_trace){buffer, atomic_exchange(&used, 0)};
}
