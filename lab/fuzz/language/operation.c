#include "fuzz/language/operation.h"

#include "fuzz/language/table/row.h"
#include "fuzz/language/tokens.h"

typedef struct {
    GArray *operations;
    GHashTable *by_name;
} Table;

static gpointer make_table(gpointer unused G_GNUC_UNUSED) {
    static const FuzzRows *const parts[] = {&fuzz_scalar_rows,      &fuzz_loop_rows,      &fuzz_vector_rows,
                                            &fuzz_x86_integer_rows, &fuzz_x86_float_rows, &fuzz_x86_movement_rows,
                                            &fuzz_neon_rows};
    static Table table;
    table.operations = g_array_new(FALSE, FALSE, sizeof(FuzzOperation));
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) fuzz_rows_expand(parts[i], table.operations);
    table.by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < table.operations->len; i++) {
        FuzzOperation *operation = &g_array_index(table.operations, FuzzOperation, i);
        g_hash_table_insert(table.by_name, (gpointer)operation->name, operation);
    }
    return &table;
}

static const Table *table(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_table, NULL);
}

int fuzz_operation_count(void) { return (int)table()->operations->len; }
const FuzzOperation *fuzz_operation_at(int index) { return &g_array_index(table()->operations, FuzzOperation, index); }
const FuzzOperation *fuzz_operation_named(const char *name) { return g_hash_table_lookup(table()->by_name, name); }

int fuzz_immediate(const FuzzOperand *operand, int choice) {
    return operand->listed ? operand->listed[choice] : operand->first + choice * operand->step;
}

void fuzz_operations_lacking(FuzzFeatures features, const char *preprocessed, GHashTable *operations) {
    g_autoptr(GHashTable) unseen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *operation = fuzz_operation_at(i);
        if (operation->needs && !(operation->features & ~features))
            g_hash_table_add(unseen, (gpointer)operation->needs);
    }
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = preprocessed; *at; at++) {
        if (fuzz_is_in_word(*at)) {
            g_string_append_c(word, *at);
        } else if (word->len) {
            g_hash_table_remove(unseen, word->str);
            g_string_truncate(word, 0);
        }
    }
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *operation = fuzz_operation_at(i);
        if (operation->needs && g_hash_table_contains(unseen, operation->needs))
            g_hash_table_add(operations, (gpointer)operation);
    }
}
