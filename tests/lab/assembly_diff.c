/* The diff on listings given as text: a published pair, and very long ones. */
#include "disassembly/flow.h"
#include "profile/assembly/diff.h"
#include "profile/assembly/facts.h"
#include "testing.h"

#include <string.h>

enum { START = 0x1000 };

/* The report's process kept its code and data in this range. */
static char *name_in_heap(AddressBook *book G_GNUC_UNUSED, uint64_t address, guint size G_GNUC_UNUSED) {
    return address >= 0x5000000 && address < 0xbd00000 ? g_strdup("heap") : NULL;
}

/* ...and its compiler also patched into the code a guard word, drawn at random for each process. */
static char *name_patched(AddressBook *book G_GNUC_UNUSED, uint64_t address, guint size G_GNUC_UNUSED) {
    return address < 0xffff0000 ? g_strdup("patched") : NULL;
}

static AddressBook heap = {true, name_in_heap}, heap_and_guard = {true, name_patched};

/* `lines` are in Intel's syntax, and each is taken to be one byte long. */
static CodeListing *parse(const GPtrArray *lines, AddressBook *book) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, " %x:\t%s\n", START + i, (char *)lines->pdata[i]);
    Disassembly disassembly = {ARCHITECTURE_X86, text->str, NULL, START, START + lines->len};
    return listing_parse("f", &disassembly, book);
}

static void replace(char **text, const char *pattern, const char *with) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace(regex, old, -1, 0, with, 0, NULL);
}

/* Respells one of BenchmarkDotNet's functions as objdump would print it, keeping every number. */
static CodeListing *parse_published(const char *function, AddressBook *book) {
    g_autofree char *text = g_strdup(strchr(function, '\n') + 1);
    replace(&text, "; .*|short |near ptr |\r", "");
    replace(&text, "(?<=[\\[ ,+-])(\\d[\\dA-F]*)(?=[],\n])", "0x\\L\\1");
    replace(&text, "ds:\\[(\\w+)\\]", "ds:\\1");
    replace(&text, "\\w+ ptr", "\\U\\0");
    g_auto(GStrv) all = g_strsplit(g_strstrip(text), "\n", -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (char **line = all; *line; line++)
        if (!g_str_has_suffix(*line, ":")) g_ptr_array_add(lines, g_strdup(*line));
    guint address = START;
    for (char **line = all; *line; address += !g_str_has_suffix(*line++, ":")) {
        if (!g_str_has_suffix(*line, ":")) continue;
        g_autofree char *label = g_strndup(*line, strlen(*line) - 1), *target = g_strdup_printf("0x%x", address);
        for (guint i = 0; i < lines->len; i++)
            if (strstr(lines->pdata[i], label)) replace((char **)&lines->pdata[i], label, target);
    }
    return parse(lines, book);
}

/* Every listing of the functions whose names hold `name`. Before and after come in turn. */
static GPtrArray *published(const char *name, AddressBook *book) {
    g_autofree char *report = NULL;
    if (!g_file_get_contents(SHARED_FOLDER "/reference/improvement-report.txt", &report, NULL, NULL)) return NULL;
    g_autofree char *pattern =
        g_strdup_printf("(?m)(?:^|code \\d+); (?!Total)[^\n]*%s\\((?s:.*?)(?=; Total bytes)", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *listings = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free);
    for (g_regex_match(regex, report, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *function = g_match_info_fetch(match, 0);
        g_ptr_array_add(listings, parse_published(function, book));
    }
    return listings;
}

static void skip_without(const GPtrArray *listings) {
    if (listings) return;
    print_message("there is no %s/reference/improvement-report.txt\n", SHARED_FOLDER);
    skip();
}

static void check_parser(AddressBook *book, guint guard_rows) {
    g_autoptr(GPtrArray) listings = published("Utf8Parser(Tests)?\\.TryParse(Single|Double)?", book);
    skip_without(listings);
    assert_int_equal(listings->len, 12);
    for (guint i = 0; i < listings->len; i += i % 2 ? 3 : 1) {
        CodeListing *pair[] = {listings->pdata[i], listings->pdata[i + 2]};
        g_autoptr(GArray) rows = listings_diff(pair[0], pair[1]);
        guint changed = 0;
        for (guint r = 0; r < rows->len; r++) {
            const DiffRow *row = &g_array_index(rows, DiffRow, r);
            if (row->kind == ROW_SAME) continue;
            size_t side = row->kind == ROW_ADDED;
            const char *text = pair[side]->instructions[row->index[side]].text;
            if (!strstr(text, "DWORD PTR [ebp-0x24],0x")) fail_msg("%s differs", text);
            changed++;
        }
        assert_int_equal(changed, i % 2 ? guard_rows : 0);
        assert_true(rows->len > 20);
    }
}

TEST(the_published_parser_has_the_same_instructions) {
    check_parser(&heap_and_guard, 0);
    check_parser(&heap, 6); /* unmasked, the guard is a changed constant in three instructions */
}

TEST(the_published_ray_tracer_traded_rep_movsb_for_vector_moves) {
    g_autoptr(GPtrArray) listings = published("RenderVectorized", &heap);
    skip_without(listings);
    assert_int_equal(listings->len, 2);
    g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func(g_free);
    facts_of_change(listings->pdata[0], listings->pdata[1], facts);
    g_ptr_array_add(facts, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)facts->pdata);
    assert_string_equal(all, "A rep movsb became vector moves.");

    /* Most of it moved to other registers and stack slots, which must not drown the change. */
    g_autoptr(GArray) rows = listings_diff(listings->pdata[0], listings->pdata[1]);
    guint kinds[ROW_KIND_COUNT] = {0};
    for (guint r = 0; r < rows->len; r++) kinds[g_array_index(rows, DiffRow, r).kind]++;
    assert_in_range(kinds[ROW_REMOVED] + kinds[ROW_ADDED], 10, 36);
    assert_in_range(kinds[ROW_RENAMED], 40, 70);
}

static char *random_instruction(GRand *random, int variety) {
    static const char *const operations[] = {"add", "sub", "xor", "mov", "cmp"};
    return g_strdup_printf("%s r%d,0x%x", operations[g_rand_int_range(random, 0, G_N_ELEMENTS(operations))],
                           g_rand_int_range(random, 8, 16), g_rand_int_range(random, 0, variety));
}

/* Gives the rows that differ, having checked that each instruction has one row, in order. */
static guint changes_between(const GPtrArray *before, const GPtrArray *after) {
    g_autoptr(CodeListing) a = parse(before, &heap);
    g_autoptr(CodeListing) b = parse(after, &heap);
    g_autoptr(GArray) rows = listings_diff(a, b);
    int next[2] = {0, 0};
    guint changes = 0;
    for (guint r = 0; r < rows->len; r++) {
        const DiffRow *row = &g_array_index(rows, DiffRow, r);
        if (row->kind == ROW_SAME) assert_string_equal(a->instructions[next[0]].text, b->instructions[next[1]].text);
        if (row->kind != ROW_ADDED) assert_int_equal(row->index[0], next[0]++);
        if (row->kind != ROW_REMOVED) assert_int_equal(row->index[1], next[1]++);
        changes += row->kind != ROW_SAME;
    }
    assert_true(next[0] == (int)before->len && next[1] == (int)after->len);
    return changes;
}

TEST(long_functions_get_short_diffs) {
    enum { LENGTH = 40000, LONG_INSERTION = 3000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int variety = 1; variety <= 1000; variety *= 1000) {
        g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) after = g_ptr_array_new_with_free_func(g_free);
        guint edits = 0;
        for (int i = 0; i < LENGTH; i++) {
            int added = i == LENGTH / 2 ? LONG_INSERTION : g_rand_int_range(random, 0, 100) == 0;
            bool removed = g_rand_int_range(random, 0, 100) == 0;
            edits += (guint)added + removed;
            while (added--) g_ptr_array_add(after, random_instruction(random, variety));
            g_ptr_array_add(before, random_instruction(random, variety));
            if (!removed) g_ptr_array_add(after, g_strdup(before->pdata[i]));
        }
        assert_in_range(changes_between(before, after), LONG_INSERTION / 2, edits + edits / 20);
    }
}

TEST(unrelated_functions_get_whole_diffs) {
    static const int lengths[][2] = {{1, 1}, {1, 3000}, {3000, 2}, {20000, 15000}};
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) after = g_ptr_array_new_with_free_func(g_free);
        for (int n = 0; n < lengths[i][0]; n++) g_ptr_array_add(before, random_instruction(random, 50));
        for (int n = 0; n < lengths[i][1]; n++) g_ptr_array_add(after, random_instruction(random, 50));
        assert_true(changes_between(before, after) > 0);
    }
}

/* An outer loop, a rotated inner one with a block out of line, and a jump backwards that is no loop. */
TEST(the_hot_loop_is_the_innermost_with_most_samples) {
    static const char *const code[] = {"je 0x100a", "inc r8", "jmp 0x1004", "inc r9",     "js 0x1008", "jne 0x1003",
                                       "jb 0x1001", "ret",    "inc r10",    "jmp 0x1005", "jmp 0x1007"};
    static const char *const trials[][2] = {
        {"00099900000", "...###..##."}, {"09911190000", ".######.##."}, {"90000009009", "..........."}};
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(code); i++) g_ptr_array_add(lines, (gpointer)code[i]);
    for (size_t trial = 0; trial < G_N_ELEMENTS(trials); trial++) {
        g_autoptr(CodeListing) listing = parse(lines, &heap);
        char found[G_N_ELEMENTS(code) + 1] = "";
        for (guint i = 0; i < lines->len; i++)
            listing_add_samples(listing, START + i, (guint)(trials[trial][0][i] - '0'));
        listing_find_hot_loop(listing);
        for (guint i = 0; i < lines->len; i++) found[i] = listing->instructions[i].in_hot_loop ? '#' : '.';
        assert_string_equal(found, trials[trial][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_published_parser_has_the_same_instructions),
                                       cmocka_unit_test(the_published_ray_tracer_traded_rep_movsb_for_vector_moves),
                                       cmocka_unit_test(long_functions_get_short_diffs),
                                       cmocka_unit_test(unrelated_functions_get_whole_diffs),
                                       cmocka_unit_test(the_hot_loop_is_the_innermost_with_most_samples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
