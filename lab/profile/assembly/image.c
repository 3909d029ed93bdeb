#include "profile/assembly/image.h"

#include <elf.h>
#include <string.h>

static const guint8 *bytes_at(const Image *image, uint64_t offset, uint64_t size) {
    uint64_t length = g_mapped_file_get_length(image->file);
    if (offset > length || size > length - offset) return NULL;
    return (const guint8 *)g_mapped_file_get_contents(image->file) + offset;
}

/* Leaves zeros when the file is too short. */
static void copy_out(const Image *image, uint64_t offset, void *to, size_t size) {
    const guint8 *bytes = bytes_at(image, offset, size);
    if (bytes)
        memcpy(to, bytes, size);
    else
        memset(to, 0, size);
}

static Elf64_Shdr section_header(const Image *image, const Elf64_Ehdr *file, uint64_t index) {
    Elf64_Shdr header;
    copy_out(image, file->e_shoff + index * sizeof header, &header, sizeof header);
    return header;
}

static const char *string_at(const Image *image, const Elf64_Shdr *table, uint64_t offset) {
    const guint8 *bytes = bytes_at(image, table->sh_offset, table->sh_size);
    bool whole = bytes && offset < table->sh_size && memchr(bytes + offset, '\0', table->sh_size - offset);
    return whole ? (const char *)bytes + offset : "";
}

static void read_slots(Image *image, const Elf64_Ehdr *file, const Elf64_Shdr *relocations) {
    Elf64_Shdr symbols = section_header(image, file, relocations->sh_link);
    Elf64_Shdr names = section_header(image, file, symbols.sh_link);
    if (!bytes_at(image, relocations->sh_offset, relocations->sh_size)) return;
    for (uint64_t at = 0; at + sizeof(Elf64_Rela) <= relocations->sh_size; at += sizeof(Elf64_Rela)) {
        Elf64_Rela relocation;
        Elf64_Sym symbol;
        copy_out(image, relocations->sh_offset + at, &relocation, sizeof relocation);
        const ImageSection *section = image_section(image, relocation.r_offset);
        if (!section || !g_str_has_prefix(section->name, ".got")) continue;
        copy_out(image, symbols.sh_offset + ELF64_R_SYM(relocation.r_info) * sizeof symbol, &symbol, sizeof symbol);
        const char *name = string_at(image, &names, symbol.st_name);
        ImageSlot slot = {*name ? name : NULL, (uint64_t)relocation.r_addend};
        g_hash_table_insert(image->slots, g_memdup2(&relocation.r_offset, sizeof(uint64_t)),
                            g_memdup2(&slot, sizeof slot));
    }
}

static void read_sections(Image *image, const Elf64_Ehdr *file) {
    Elf64_Shdr names = section_header(image, file, file->e_shstrndx);
    for (guint i = 0; i < file->e_shnum; i++) {
        Elf64_Shdr header = section_header(image, file, i);
        if (!(header.sh_flags & SHF_ALLOC) || header.sh_flags & SHF_TLS) continue;
        ImageSection section = {string_at(image, &names, header.sh_name), header.sh_addr,
                                header.sh_addr + header.sh_size,
                                header.sh_type == SHT_NOBITS ? NULL : bytes_at(image, header.sh_offset, header.sh_size),
                                !(header.sh_flags & (SHF_WRITE | SHF_EXECINSTR))};
        g_array_append_val(image->sections, section);
    }
    for (guint i = 0; i < file->e_shnum; i++) {
        Elf64_Shdr header = section_header(image, file, i);
        if (header.sh_type == SHT_RELA && header.sh_flags & SHF_ALLOC) read_slots(image, file, &header);
    }
}

Image *image_open(const char *path, GError **error) {
    GMappedFile *mapped = g_mapped_file_new(path, FALSE, error);
    if (!mapped) return NULL;
    g_autoptr(Image) image = g_new(Image, 1);
    *image = (Image){.file = mapped,
                     .sections = g_array_new(FALSE, FALSE, sizeof(ImageSection)),
                     .slots = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free)};
    Elf64_Ehdr file;
    copy_out(image, 0, &file, sizeof file);
    if (memcmp(file.e_ident, ELFMAG, SELFMAG) != 0 || file.e_ident[EI_CLASS] != ELFCLASS64 ||
        (file.e_machine != EM_X86_64 && file.e_machine != EM_AARCH64)) {
        lab_fail(error, "%s is not an ELF file for x86-64 or AArch64", path);
        return NULL;
    }
    image->architecture = file.e_machine == EM_X86_64 ? ARCHITECTURE_X86 : ARCHITECTURE_ARM64;
    image->fixed = file.e_type == ET_EXEC;
    read_sections(image, &file);
    return g_steal_pointer(&image);
}

void image_free(Image *image) {
    g_hash_table_unref(image->slots);
    g_array_unref(image->sections);
    g_mapped_file_unref(image->file);
    g_free(image);
}

const ImageSection *image_section(const Image *image, uint64_t address) {
    for (guint i = 0; i < image->sections->len; i++) {
        const ImageSection *section = &g_array_index(image->sections, ImageSection, i);
        if (address >= section->start && address < section->end) return section;
    }
    return NULL;
}
