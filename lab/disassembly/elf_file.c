#include "disassembly/elf_file.h"

#include <string.h>

bool elf_open(ElfFile *file, const char *path, GError **error) {
    *file = (ElfFile){0};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) return lab_fail(error, "%s: no such file", path);
    file->mapped = g_mapped_file_new(path, FALSE, error);
    if (!file->mapped) return false;
    file->bytes = g_mapped_file_get_contents(file->mapped);
    file->size = g_mapped_file_get_length(file->mapped);
    elf_read(file, 0, &file->header, sizeof file->header);
    if (memcmp(file->header.e_ident, ELFMAG, SELFMAG) == 0 && file->header.e_ident[EI_CLASS] == ELFCLASS64) return true;
    elf_close(file);
    return lab_fail(error, "%s is not a 64-bit ELF file", path);
}

void elf_close(ElfFile *file) {
    if (file->mapped) g_mapped_file_unref(file->mapped);
    *file = (ElfFile){0};
}

const guint8 *elf_bytes(const ElfFile *file, uint64_t offset, uint64_t size) {
    if (!file->bytes || offset > file->size || size > file->size - offset) return NULL;
    return (const guint8 *)file->bytes + offset;
}

static bool copy_or_clear(void *item, const guint8 *bytes, size_t size) {
    if (bytes)
        memcpy(item, bytes, size);
    else
        memset(item, 0, size);
    return bytes != NULL;
}

bool elf_read(const ElfFile *file, uint64_t offset, void *item, size_t size) {
    return copy_or_clear(item, elf_bytes(file, offset, size), size);
}

bool elf_section(const ElfFile *file, guint index, Elf64_Shdr *section) {
    const guint8 *bytes = elf_bytes(file, file->header.e_shoff + index * sizeof *section, sizeof *section);
    return copy_or_clear(section, index < file->header.e_shnum ? bytes : NULL, sizeof *section);
}

bool elf_segment(const ElfFile *file, guint index, Elf64_Phdr *segment) {
    const guint8 *bytes = elf_bytes(file, file->header.e_phoff + index * sizeof *segment, sizeof *segment);
    return copy_or_clear(segment, index < file->header.e_phnum ? bytes : NULL, sizeof *segment);
}

bool elf_section_named(const ElfFile *file, const char *name, Elf64_Shdr *section) {
    for (guint i = 0; elf_section(file, i, section); i++)
        if (section->sh_type != SHT_NOBITS && g_str_equal(elf_section_name(file, section), name)) return true;
    return false;
}

const char *elf_text(const ElfFile *file, const Elf64_Shdr *section, uint64_t offset) {
    const guint8 *bytes = elf_bytes(file, section->sh_offset, section->sh_size);
    bool whole = bytes && offset < section->sh_size && memchr(bytes + offset, '\0', section->sh_size - offset);
    return whole ? (const char *)bytes + offset : "";
}

const char *elf_section_name(const ElfFile *file, const Elf64_Shdr *section) {
    Elf64_Shdr names;
    return elf_section(file, file->header.e_shstrndx, &names) ? elf_text(file, &names, section->sh_name) : "";
}
