#include "disassembly/symbols.h"

#include "disassembly/elf_file.h"

#include <string.h>

struct Symbols {
    ElfFile own, debug;
    char *debug_file;
    GArray *named, *unnamed; /* Symbol, by address */
};

static char *path_by_build_id(const ElfFile *file) {
    enum { NAME_BYTES = 4, LONGEST_ID = 64 };
    Elf64_Shdr section;
    Elf64_Nhdr note;
    guint8 id[LONGEST_ID];
    if (!elf_section_named(file, ".note.gnu.build-id", &section) ||
        !elf_read(file, section.sh_offset, &note, sizeof note) || note.n_descsz > sizeof id ||
        !elf_read(file, section.sh_offset + sizeof note + NAME_BYTES, id, note.n_descsz))
        return NULL;
    GString *path = g_string_new("/usr/lib/debug/.build-id/");
    for (guint i = 0; i < note.n_descsz; i++) g_string_append_printf(path, i == 1 ? "/%02x" : "%02x", id[i]);
    return g_string_free(g_string_append(path, ".debug"), FALSE);
}

/* One left over from another build would give wrong names. */
static bool try_debug_file(Symbols *symbols, const char *path) {
    ElfFile file;
    if (!elf_open(&file, path, NULL)) return false;
    g_autofree char *wanted = path_by_build_id(&symbols->own), *found = path_by_build_id(&file);
    bool fits = file.header.e_shnum && g_strcmp0(wanted, found) == 0;
    if (fits)
        symbols->debug = file;
    else
        elf_close(&file);
    return fits;
}

static void find_debug_file(Symbols *symbols, const char *path) {
    Elf64_Shdr section;
    if (elf_section_named(&symbols->own, ".debug_info", &section)) {
        symbols->debug_file = g_strdup(path);
        return;
    }
    if (elf_section_named(&symbols->own, ".gnu_debuglink", &section)) {
        g_autofree char *folder = g_path_get_dirname(path);
        for (const char *const *below = (const char *const[]){"", ".debug", NULL}; *below; below++) {
            symbols->debug_file = g_build_filename(folder, *below, elf_text(&symbols->own, &section, 0), NULL);
            if (try_debug_file(symbols, symbols->debug_file)) return;
            g_clear_pointer(&symbols->debug_file, g_free);
        }
    }
    g_autofree char *installed = path_by_build_id(&symbols->own);
    if (installed) try_debug_file(symbols, installed);
}

static void add_table(GArray *named, const ElfFile *file, const char *name) {
    Elf64_Shdr table, texts;
    Elf64_Sym entry;
    if (!elf_section_named(file, name, &table) || !elf_section(file, table.sh_link, &texts)) return;
    for (uint64_t at = 0; at < table.sh_size && elf_read(file, table.sh_offset + at, &entry, sizeof entry);
         at += sizeof entry) {
        int type = ELF64_ST_TYPE(entry.st_info);
        Symbol symbol = {entry.st_value, entry.st_value + entry.st_size, elf_text(file, &texts, entry.st_name), 0};
        Elf64_Shdr home;
        if ((type != STT_FUNC && type != STT_GNU_IFUNC) || !*symbol.name || !entry.st_shndx ||
            !elf_section(file, entry.st_shndx, &home))
            continue;
        /* Assembly often gives no size. The next symbol then ends it. */
        if (entry.st_size == 0) symbol.end = home.sh_addr + home.sh_size;
        g_array_append_val(named, symbol);
    }
}

static void add_stubs(GArray *named, const ElfFile *file) {
    Elf64_Shdr section;
    for (const char *const *name = (const char *const[]){".plt", ".plt.sec", ".plt.got", NULL}; *name; name++)
        if (elf_section_named(file, *name, &section))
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
static void add_unwound(GArray *unnamed, const ElfFile *file) {
    enum { SIZE_IN_DESCRIPTION = 12 };
    static const guint8 usual_form[] = {1, 0x1b, 0x03, 0x3b};
    struct {
        guint8 form[4];
        int32_t descriptions;
        uint32_t count;
    } head;
    Elf64_Phdr table = {0};
    for (guint i = 0; elf_segment(file, i, &table) && table.p_type != PT_GNU_EH_FRAME;) i++;
    if (table.p_type != PT_GNU_EH_FRAME || !elf_read(file, table.p_offset, &head, sizeof head) ||
        memcmp(head.form, usual_form, sizeof usual_form) != 0)
        return;
    int32_t entry[2];
    uint32_t size;
    for (uint32_t i = 0; i < head.count; i++) {
        if (!elf_read(file, table.p_offset + sizeof head + i * sizeof entry, entry, sizeof entry) ||
            !elf_read(file, table.p_offset + (uint64_t)entry[1] + SIZE_IN_DESCRIPTION, &size, sizeof size))
            return;
        uint64_t start = table.p_vaddr + (uint64_t)entry[0];
        g_array_append_vals(unnamed, &(Symbol){start, start + size, NULL, i + 1}, 1);
    }
}

Symbols *symbols_read(const char *path) {
    Symbols *symbols = g_new(Symbols, 1);
    *symbols = (Symbols){.named = g_array_new(FALSE, FALSE, sizeof(Symbol)),
                         .unnamed = g_array_new(FALSE, FALSE, sizeof(Symbol))};
    elf_open(&symbols->own, path, NULL);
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
    elf_close(&symbols->own);
    elf_close(&symbols->debug);
    g_array_unref(symbols->named);
    g_array_unref(symbols->unnamed);
    g_free(symbols->debug_file);
    g_free(symbols);
}

uint64_t symbols_address(const Symbols *symbols, uint64_t offset) {
    Elf64_Phdr segment;
    for (guint i = 0; elf_segment(&symbols->own, i, &segment); i++)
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
