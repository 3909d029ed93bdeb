/* What an ELF file puts at each address. Nothing in the file is trusted. */
#ifndef LAB_IMAGE_H
#define LAB_IMAGE_H

#include "disassembly/elf_file.h"
#include "disassembly/listing.h"

typedef struct {
    const char *name;
    uint64_t start, end;
    const guint8 *bytes; /* NULL when the file holds none */
    bool is_constant;    /* neither written nor run */
} ImageSection;

typedef struct {
    const char *symbol; /* NULL when the loader fills the slot with `address` */
    uint64_t address;
} ImageSlot;

typedef struct {
    Architecture architecture;
    bool fixed; /* it is loaded at the addresses that it was linked for */
    ElfFile file;
    GArray *sections;  /* ImageSection */
    GHashTable *slots; /* ImageSlot by uint64_t address: the global offset table */
} Image;

Image *image_open(const char *path, GError **error);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

const ImageSection *image_section(const Image *image, uint64_t address);

#endif
