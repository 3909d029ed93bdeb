#include "measure/binaries.h"

#include "base/files.h"

#include <elf.h>
#include <string.h>

static void blank_text(char *image, size_t size, const char *text) {
    size_t length = strlen(text);
    for (char *at = image; (at = memmem(at, (size_t)(image + size - at), text, length));) memset(at, 0, length);
}

/* Blanks the notes, which hold the build id, and gives the end of what is loaded. 0 if the file makes no sense. */
static size_t loaded_size(char *image, size_t size) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    if (header->e_ident[EI_CLASS] != ELFCLASS64) return size;
    if (header->e_phoff > size || header->e_phnum > (size - header->e_phoff) / sizeof(Elf64_Phdr)) return 0;
    size_t end = 0;
    for (size_t i = 0; i < header->e_phnum; i++) {
        Elf64_Phdr segment;
        memcpy(&segment, image + header->e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset) return 0;
        if (segment.p_type == PT_NOTE) memset(image + segment.p_offset, 0, segment.p_filesz);
        if (segment.p_type == PT_LOAD) end = MAX(end, segment.p_offset + segment.p_filesz);
    }
    memset(image, 0, sizeof *header); /* it says where the debugging information ends */
    return end;
}

static GBytes *loaded_part(const Side *side, const char *path) {
    char *image;
    gsize size;
    if (!files_is_elf(path) || !g_file_get_contents(path, &image, &size, NULL)) return NULL;
    size = loaded_size(image, size);
    if (side->tree) blank_text(image, size, side->tree->path);
    return g_bytes_new_take(image, size);
}

bool binaries_identical(const Side *a, const GPtrArray *objects_a, const Side *b, const GPtrArray *objects_b) {
    if (objects_a->len != objects_b->len || objects_a->len == 0) return false;
    for (guint i = 0; i < objects_a->len; i++) {
        if (g_str_equal(objects_a->pdata[i], objects_b->pdata[i])) continue;
        g_autoptr(GBytes) in_a = loaded_part(a, objects_a->pdata[i]);
        g_autoptr(GBytes) in_b = loaded_part(b, objects_b->pdata[i]);
        if (!in_a || !in_b || g_bytes_get_size(in_a) == 0 || !g_bytes_equal(in_a, in_b)) return false;
    }
    return true;
}
