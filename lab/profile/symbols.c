#include "profile/symbols.h"

#include <elf.h>
#include <string.h>

typedef struct {
    GMappedFile *file;
    const char *bytes;
    size_t size;
    Elf64_Ehdr header; /* zeros when the file is of no use */
} Image;

struct Symbols {
    Image own, debug;
    char *debug_file;
    GArray *named, *unnamed; /* Symbol, by address */
};

/* Every read goes through these two, since the file may hold anything. */
static bool image_read(const Image *image, uint64_t offset, void *item, size_t size) {
    if (offset > image->size || size > image->size - offset) return false;
    memcpy(item, image->bytes + offset, size);
    return true;
}

static const char *image_text(const Image *image, uint64_t offset) {
    return offset < image->size && memchr(image->bytes + offset, 0, image->size - offset) ? image->bytes + offset : "";
}

static Image image_open(const char *path) {
    Image image = {.file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL};
    if (!image.file) return image;
    image.bytes = g_mapped_file_get_contents(image.file);
    image.size = g_mapped_file_get_length(image.file);
    if (!image_read(&image, 0, &image.header, sizeof image.header) ||
        memcmp(image.header.e_ident, ELFMAG, SELFMAG) != 0 || image.header.e_ident[EI_CLASS] != ELFCLASS64)
        image.header = (Elf64_Ehdr){0};
    return image;
}

static bool section_at(const Image *image, guint index, Elf64_Shdr *section) {
    return index < image->header.e_shnum &&
           image_read(image, image->header.e_shoff + index * sizeof *section, section, sizeof *section);
}

static bool segment_at(const Image *image, guint index, Elf64_Phdr *segment) {
    return index < image->header.e_phnum &&
           image_read(image, image->header.e_phoff + index * sizeof *segment, segment, sizeof *segment);
}

static bool section_named(const Image *image, const char *name, Elf64_Shdr *section) {
    Elf64_Shdr names;
    if (!section_at(image, image->header.e_shstrndx, &names)) return false;
    for (guint i = 0; section_at(image, i, section); i++)
        if (section->sh_type != SHT_NOBITS && g_str_equal(image_text(image, names.sh_offset + section->sh_name), name))
            return true;
    return false;
}

static char *path_by_build_id(const Image *image) {
    enum { NAME_BYTES = 4, LONGEST_ID = 64 };
    Elf64_Shdr section;
    Elf64_Nhdr note;
    guint8 id[LONGEST_ID];
    if (!section_named(image, ".note.gnu.build-id", &section) ||
        !image_read(image, section.sh_offset, &note, sizeof note) || note.n_descsz > sizeof id ||
        !image_read(image, section.sh_offset + sizeof note + NAME_BYTES, id, note.n_descsz))
        return NULL;
    GString *path = g_string_new("/usr/lib/debug/.build-id/");
    for (guint i = 0; i < note.n_descsz; i++) g_string_append_printf(path, i == 1 ? "/%02x" : "%02x", id[i]);
    return g_string_free(g_string_append(path, ".debug"), FALSE);
}

/* One left over from another build would give wrong names. */
static bool try_debug_file(Symbols *symbols, const char *path) {
    Image image = image_open(path);
    g_autofree char *wanted = path_by_build_id(&symbols->own), *found = path_by_build_id(&image);
    bool fits = image.header.e_shnum && g_strcmp0(wanted, found) == 0;
    if (fits)
        symbols->debug = image;
    else if (image.file)
        g_mapped_file_unref(image.file);
    return fits;
}

static void find_debug_file(Symbols *symbols, const char *path) {
    Elf64_Shdr section;
    if (section_named(&symbols->own, ".debug_info", &section)) {
        symbols->debug_file = g_strdup(path);
        return;
    }
    if (section_named(&symbols->own, ".gnu_debuglink", &section)) {
        g_autofree char *folder = g_path_get_dirname(path);
        for (const char *const *below = (const char *const[]){"", ".debug", NULL}; *below; below++) {
            symbols->debug_file = g_build_filename(folder, *below, image_text(&symbols->own, section.sh_offset), NULL);
            if (try_debug_file(symbols, symbols->debug_file)) return;
            g_clear_pointer(&symbols->debug_file, g_free);
        }
    }
    g_autofree char *installed = path_by_build_id(&symbols->own);
    if (installed) try_debug_file(symbols, installed);
}

static void add_table(GArray *named, const Image *image, const char *name) {
    Elf64_Shdr table, texts;
    Elf64_Sym entry;
    if (!section_named(image, name, &table) || !section_at(image, table.sh_link, &texts)) return;
    for (uint64_t at = 0; at < table.sh_size && image_read(image, table.sh_offset + at, &entry, sizeof entry);
         at += sizeof entry) {
        int type = ELF64_ST_TYPE(entry.st_info);
        Symbol symbol = {entry.st_value, entry.st_value + entry.st_size,
                         image_text(image, texts.sh_offset + entry.st_name), 0};
        Elf64_Shdr home;
        if ((type != STT_FUNC && type != STT_GNU_IFUNC) || !*symbol.name || !entry.st_shndx ||
            !section_at(image, entry.st_shndx, &home))
            continue;
        /* Assembly often gives no size. The next symbol then ends it. */
        if (entry.st_size == 0) symbol.end = home.sh_addr + home.sh_size;
        g_array_append_val(named, symbol);
    }
}

static void add_stubs(GArray *named, const Image *image) {
    Elf64_Shdr section;
    for (const char *const *name = (const char *const[]){".plt", ".plt.sec", ".plt.got", NULL}; *name; name++)
        if (section_named(image, *name, &section))
            g_array_append_vals(named, &(Symbol){section.sh_addr, section.sh_addr + section.sh_size, SYMBOL_STUBS, 0},
                                1);
}

/* Of a function's aliases, the plainest comes first: malloc before __libc_malloc. */
static int by_address(gconstpointer left, gconstpointer right) {
    const Symbol *a = left, *b = right;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    int order = (int)strspn(a->name, "_") - (int)strspn(b->name, "_");
    if (!order) order = (int)strlen(a->name) - (int)strlen(b->name);
    return order ? order : strcmp(a->name, b->name);
}

static void put_in_order(GArray *named) {
    g_array_sort(named, by_address);
    Symbol *all = (Symbol *)(gpointer)named->data;
    guint kept = 0;
    for (guint i = 0; i < named->len; i++) {
        if (kept && all[kept - 1].start == all[i].start) continue;
        if (kept) all[kept - 1].end = MIN(all[kept - 1].end, all[i].start);
        all[kept++] = all[i];
    }
    g_array_set_size(named, kept);
}

/* .eh_frame_hdr lists where each function starts, and where its description lies, which gives its size.
 * Every linker writes it in the one encoding that we read: 32-bit offsets from the table's own address. */
static void add_unwound(GArray *unnamed, const Image *image) {
    enum { SIZE_IN_DESCRIPTION = 12 };
    static const guint8 usual_form[] = {1, 0x1b, 0x03, 0x3b};
    struct {
        guint8 form[4];
        int32_t descriptions;
        uint32_t count;
    } head;
    Elf64_Phdr table = {0};
    for (guint i = 0; segment_at(image, i, &table) && table.p_type != PT_GNU_EH_FRAME;) i++;
    if (table.p_type != PT_GNU_EH_FRAME || !image_read(image, table.p_offset, &head, sizeof head) ||
        memcmp(head.form, usual_form, sizeof usual_form) != 0)
        return;
    int32_t entry[2];
    uint32_t size;
    for (uint32_t i = 0; i < head.count; i++) {
        if (!image_read(image, table.p_offset + sizeof head + i * sizeof entry, entry, sizeof entry) ||
            !image_read(image, table.p_offset + (uint64_t)entry[1] + SIZE_IN_DESCRIPTION, &size, sizeof size))
            return;
        uint64_t start = table.p_vaddr + (uint64_t)entry[0];
        g_array_append_vals(unnamed, &(Symbol){start, start + size, NULL, i + 1}, 1);
    }
}

Symbols *symbols_read(const char *path) {
    Symbols *symbols = g_new(Symbols, 1);
    *symbols = (Symbols){.own = image_open(path),
                         .named = g_array_new(FALSE, FALSE, sizeof(Symbol)),
                         .unnamed = g_array_new(FALSE, FALSE, sizeof(Symbol))};
    find_debug_file(symbols, path);
    add_table(symbols->named, &symbols->own, ".symtab");
    add_table(symbols->named, &symbols->own, ".dynsym");
    add_table(symbols->named, &symbols->debug, ".symtab");
    add_stubs(symbols->named, &symbols->own);
    put_in_order(symbols->named);
    add_unwound(symbols->unnamed, &symbols->own);
    return symbols;
}

void symbols_free(Symbols *symbols) {
    g_clear_pointer(&symbols->own.file, g_mapped_file_unref);
    g_clear_pointer(&symbols->debug.file, g_mapped_file_unref);
    g_array_unref(symbols->named);
    g_array_unref(symbols->unnamed);
    g_free(symbols->debug_file);
    g_free(symbols);
}

uint64_t symbols_address(const Symbols *symbols, uint64_t offset) {
    Elf64_Phdr segment;
    for (guint i = 0; segment_at(&symbols->own, i, &segment); i++)
        if (segment.p_type == PT_LOAD && offset >= segment.p_offset && offset - segment.p_offset < segment.p_filesz)
            return offset - segment.p_offset + segment.p_vaddr;
    return offset;
}

static int holds(const void *key, const void *item) {
    uint64_t address = *(const uint64_t *)key;
    const Symbol *symbol = item;
    return address < symbol->start ? -1 : address >= symbol->end;
}

static const Symbol *find_in(const GArray *table, uint64_t address) {
    return table->len ? bsearch(&address, table->data, table->len, sizeof(Symbol), holds) : NULL;
}

const Symbol *symbols_find(const Symbols *symbols, uint64_t address) {
    const Symbol *named = find_in(symbols->named, address);
    return named ? named : find_in(symbols->unnamed, address);
}

const char *symbols_debug_file(const Symbols *symbols) { return symbols->debug_file; }
