/* Bounded reads of a 64-bit ELF file, which may hold anything. */
#ifndef LAB_ELF_FILE_H
#define LAB_ELF_FILE_H

#include "base/error.h"

#include <elf.h>
#include <stdint.h>

typedef struct {
    GMappedFile *mapped;
    const char *bytes;
    size_t size;
    Elf64_Ehdr header;
} ElfFile;

/* A file that cannot be read, or is of another kind, is left empty: it has no bytes, sections or segments. */
bool elf_open(ElfFile *file, const char *path, GError **error);
void elf_close(ElfFile *file);

/* NULL when the file is too short. */
const guint8 *elf_bytes(const ElfFile *file, uint64_t offset, uint64_t size);

/* These leave zeros when they fail. */
bool elf_read(const ElfFile *file, uint64_t offset, void *item, size_t size);
bool elf_section(const ElfFile *file, guint index, Elf64_Shdr *section);
bool elf_segment(const ElfFile *file, guint index, Elf64_Phdr *segment);

/* Only a section whose contents are in the file is found. */
bool elf_section_named(const ElfFile *file, const char *name, Elf64_Shdr *section);

/* The string at `offset` in a section, or "" if it does not end there. */
const char *elf_text(const ElfFile *file, const Elf64_Shdr *section, uint64_t offset);
const char *elf_section_name(const ElfFile *file, const Elf64_Shdr *section);

#endif
