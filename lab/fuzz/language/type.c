#include "fuzz/language/type.h"

enum { MOST_TYPES = 160, MOST_VECTOR_BYTES = 64 };

typedef struct {
    FuzzType types[MOST_TYPES];
    int classes[MOST_TYPES];
    int count;
} Types;

static bool exists(FuzzShape shape, char kind, int lane_bytes, int bytes) {
    if (kind == 'f' && lane_bytes < 4) return false;
    switch (shape) {
    case FUZZ_SHAPE_SCALAR: return bytes == lane_bytes;
    case FUZZ_SHAPE_ARRAY: return bytes == lane_bytes * FUZZ_ARRAY_LENGTH;
    case FUZZ_SHAPE_GNU: return bytes > lane_bytes && bytes <= MOST_VECTOR_BYTES;
    case FUZZ_SHAPE_X86: return kind != 'u' && bytes >= 16 && bytes <= MOST_VECTOR_BYTES;
    case FUZZ_SHAPE_NEON: return bytes == 8 || bytes == 16;
    }
    return false;
}

static void give_name(FuzzType *type) {
    const char *word = type->kind == 'f' ? "float" : type->kind == 'u' ? "uint" : "int";
    int bits = 8 * type->lane_bytes;
    char *name = type->name;
    size_t room = sizeof type->name;
    if (type->shape == FUZZ_SHAPE_GNU)
        g_snprintf(name, room, "%c%dx%d", type->kind, bits, type->lanes);
    else if (type->shape == FUZZ_SHAPE_X86)
        g_snprintf(name, room, "__m%d%s", 8 * type->bytes, type->kind != 'f' ? "i" : bits == 64 ? "d" : "");
    else if (type->shape == FUZZ_SHAPE_NEON)
        g_snprintf(name, room, "%s%dx%d_t", word, bits, type->lanes);
    else if (type->kind == 'f')
        g_strlcpy(name, bits == 64 ? "double" : "float", room);
    else
        g_snprintf(name, room, "%s%d_t", word, bits);
}

static void add(Types *all, FuzzShape shape, char kind, int lane_bytes, int bytes) {
    g_assert(all->count < MOST_TYPES);
    FuzzType *type = &all->types[all->count];
    *type = (FuzzType){"", shape, kind, lane_bytes, bytes / lane_bytes, bytes, all->count++};
    give_name(type);
    int first = 0;
    while (!fuzz_type_fits(&all->types[first], type)) first++;
    all->classes[type->index] = first;
}

static gpointer make_types(gpointer unused G_GNUC_UNUSED) {
    static Types all;
    for (int shape = FUZZ_SHAPE_SCALAR; shape <= FUZZ_SHAPE_NEON; shape++)
        for (const char *kind = "iuf"; *kind; kind++)
            for (int lane_bytes = 1; lane_bytes <= 8; lane_bytes *= 2)
                for (int bytes = 1; bytes <= FUZZ_MOST_BYTES; bytes *= 2)
                    if (exists(shape, *kind, lane_bytes, bytes)) add(&all, shape, *kind, lane_bytes, bytes);
    return &all;
}

static const Types *types(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_types, NULL);
}

const FuzzType *fuzz_type(FuzzShape shape, char kind, int lane_bytes, int bytes) {
    if (shape == FUZZ_SHAPE_X86 && kind == 'u') kind = 'i';
    const Types *all = types();
    for (const FuzzType *type = all->types; type < all->types + all->count; type++)
        if (type->shape == shape && type->kind == kind && type->lane_bytes == lane_bytes &&
            (!fuzz_type_is_vector(type) || type->bytes == bytes))
            return type;
    return NULL;
}

int fuzz_type_count(void) { return types()->count; }
const FuzzType *fuzz_type_at(int index) { return &types()->types[index]; }
int fuzz_type_class(const FuzzType *type) { return types()->classes[type->index]; }

static bool is_integer(const FuzzType *type) { return type->shape == FUZZ_SHAPE_SCALAR && type->kind != 'f'; }

bool fuzz_type_fits(const FuzzType *wanted, const FuzzType *given) {
    if (fuzz_type_is_vector(wanted) && fuzz_type_is_vector(given)) return wanted->bytes == given->bytes;
    return wanted == given || (is_integer(wanted) && is_integer(given));
}

guint64 fuzz_lane(const FuzzType *type, const guint8 *value, int lane) {
    guint64 bits = 0;
    for (int i = 0; i < type->lane_bytes; i++) bits |= (guint64)value[lane * type->lane_bytes + i] << 8 * i;
    return bits;
}

void fuzz_set_lane(const FuzzType *type, guint8 *value, int lane, guint64 bits) {
    for (int i = 0; i < type->lane_bytes; i++) value[lane * type->lane_bytes + i] = (guint8)(bits >> 8 * i);
}
