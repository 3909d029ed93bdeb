#include "disassembly/image.h"

static void read_slots(Image *image, const Elf64_Shdr *relocations) {
    const ElfFile *file = &image->file;
    Elf64_Shdr symbols, names;
    elf_section(file, relocations->sh_link, &symbols);
    elf_section(file, symbols.sh_link, &names);
    if (!elf_bytes(file, relocations->sh_offset, relocations->sh_size)) return;
    for (uint64_t at = 0; at + sizeof(Elf64_Rela) <= relocations->sh_size; at += sizeof(Elf64_Rela)) {
        Elf64_Rela relocation;
        Elf64_Sym symbol;
        elf_read(file, relocations->sh_offset + at, &relocation, sizeof relocation);
        const ImageSection *section = image_section(image, relocation.r_offset);
        if (!section || !g_str_has_prefix(section->name, ".got")) continue;
        elf_read(file, symbols.sh_offset + ELF64_R_SYM(relocation.r_info) * sizeof symbol, &symbol, sizeof symbol);
        const char *name = elf_text(file, &names, symbol.st_name);
        ImageSlot slot = {*name ? name : NULL, (uint64_t)relocation.r_addend};
        g_hash_table_insert(image->slots, g_memdup2(&relocation.r_offset, sizeof(uint64_t)),
                            g_memdup2(&slot, sizeof slot));
    }
}

static void read_sections(Image *image) {
    const ElfFile *file = &image->file;
    Elf64_Shdr header;
    for (guint i = 0; elf_section(file, i, &header); i++) {
        if (!(header.sh_flags & SHF_ALLOC) || header.sh_flags & SHF_TLS) continue;
        ImageSection section = {elf_section_name(file, &header), header.sh_addr, header.sh_addr + header.sh_size,
                                header.sh_type == SHT_NOBITS ? NULL : elf_bytes(file, header.sh_offset, header.sh_size),
                                !(header.sh_flags & (SHF_WRITE | SHF_EXECINSTR))};
        g_array_append_val(image->sections, section);
    }
    for (guint i = 0; elf_section(file, i, &header); i++)
        if (header.sh_type == SHT_RELA && header.sh_flags & SHF_ALLOC) read_slots(image, &header);
}

Image *image_open(const char *path, GError **error) {
    g_autoptr(Image) image = g_new(Image, 1);
    *image = (Image){.sections = g_array_new(FALSE, FALSE, sizeof(ImageSection)),
                     .slots = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free)};
    if (!elf_open(&image->file, path, error)) return NULL;
    const Elf64_Ehdr *header = &image->file.header;
    if (header->e_machine != EM_X86_64 && header->e_machine != EM_AARCH64) {
        lab_fail(error, "%s is not an ELF file for x86-64 or AArch64", path);
        return NULL;
    }
    image->architecture = header->e_machine == EM_X86_64 ? ARCHITECTURE_X86 : ARCHITECTURE_ARM64;
    image->fixed = header->e_type == ET_EXEC;
    read_sections(image);
    return g_steal_pointer(&image);
}

void image_free(Image *image) {
    g_hash_table_unref(image->slots);
    g_array_unref(image->sections);
    elf_close(&image->file);
    g_free(image);
}

const ImageSection *image_section(const Image *image, uint64_t address) {
    for (guint i = 0; i < image->sections->len; i++) {
        const ImageSection *section = &g_array_index(image->sections, ImageSection, i);
        if (address >= section->start && address < section->end) return section;
    }
    return NULL;
}
