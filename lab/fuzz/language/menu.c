#include "fuzz/language/menu.h"

struct FuzzGenerator {
    FuzzFeatures features;
    GPtrArray *dialects[FUZZ_DIALECT_COUNT];
    GPtrArray **shelves;
};

static int shelf_count(void) { return fuzz_type_count() * FUZZ_DIALECT_COUNT * FUZZ_GROUP_COUNT; }

static int shelf_of(const FuzzType *type, FuzzDialect dialect, FuzzGroup group) {
    return (fuzz_type_class(type) * FUZZ_DIALECT_COUNT + (int)dialect) * FUZZ_GROUP_COUNT + (int)group;
}

static FuzzDialect dialect_of(const FuzzOperation *operation) {
    if (operation->form == FUZZ_FORM_LOOP) return FUZZ_LOOP_FORMS;
    if (operation->form == FUZZ_FORM_TURN) return FUZZ_TURNS;
    if (operation->form == FUZZ_FORM_PREVIOUS) return FUZZ_PREVIOUS_TURNS;
    if (operation->is_intrinsic) return FUZZ_INTRINSICS;
    return operation->features & FUZZ_VECTOR ? FUZZ_EXTENSIONS : FUZZ_PLAIN_C;
}

static void free_array(gpointer array) { g_ptr_array_unref(array); }

static void shelve(FuzzGenerator *generator, const FuzzOperation *operation) {
    FuzzDialect dialect = dialect_of(operation);
    g_ptr_array_add(generator->dialects[dialect], (gpointer)operation);
    GPtrArray **shelf = &generator->shelves[shelf_of(operation->result, dialect, operation->group)];
    if (!*shelf) *shelf = g_ptr_array_new_with_free_func(free_array);
    GPtrArray *family = NULL;
    for (guint i = 0; i < (*shelf)->len && !family; i++) {
        GPtrArray *other = (*shelf)->pdata[i];
        if (((const FuzzOperation *)other->pdata[0])->family == operation->family) family = other;
    }
    if (!family) g_ptr_array_add(*shelf, family = g_ptr_array_new());
    g_ptr_array_add(family, (gpointer)operation);
}

FuzzGenerator *fuzz_generator_new(FuzzFeatures features, GError **error) {
    g_autoptr(FuzzGenerator) generator = g_new0(FuzzGenerator, 1);
    generator->features = features;
    generator->shelves = g_new0(GPtrArray *, shelf_count());
    for (int i = 0; i < FUZZ_DIALECT_COUNT; i++) generator->dialects[i] = g_ptr_array_new();
    for (int i = 0; i < fuzz_operation_count(); i++)
        if (!(fuzz_operation_at(i)->features & ~features)) shelve(generator, fuzz_operation_at(i));
    for (int i = 0; i <= FUZZ_LOOP_FORMS; i++)
        if (generator->dialects[i]->len) return g_steal_pointer(&generator);
    g_autofree char *names = fuzz_features_text(features);
    lab_fail(error, "the features \"%s\" allow no operation; add scalar, vector or sse2, say", names);
    return NULL;
}

void fuzz_generator_free(FuzzGenerator *generator) {
    if (!generator) return;
    for (int i = 0; i < FUZZ_DIALECT_COUNT; i++) g_ptr_array_unref(generator->dialects[i]);
    for (int i = 0; i < shelf_count(); i++)
        if (generator->shelves[i]) g_ptr_array_unref(generator->shelves[i]);
    g_free(generator->shelves);
    g_free(generator);
}

FuzzFeatures fuzz_menu_features(const FuzzGenerator *generator) { return generator->features; }

const GPtrArray *fuzz_menu_dialect(const FuzzGenerator *generator, FuzzDialect dialect) {
    return generator->dialects[dialect];
}

const GPtrArray *fuzz_menu_families(const FuzzGenerator *generator, const FuzzType *type, FuzzDialect dialect,
                                    FuzzGroup group) {
    return generator->shelves[shelf_of(type, dialect, group)];
}
