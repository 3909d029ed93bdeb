/* Stencils must give what json-c alone gives. */
#include "results/cursor.h"
#include "testing.h"

#include <string.h>

/* The first few of each kind come most often, so that shapes recur. */
static const char *pick(GRand *source, const char *const *choices, int count) {
    return choices[g_rand_int_range(source, 0, g_rand_int_range(source, 0, 6) ? 2 : count)];
}

static void append_leaf(GString *text, GRand *source, int kind) {
    static const char *const leaves[][14] = {
        {"1", "-72", "-0", "007", "9223372036854775807", "18446744073709551615", "-99999999999999999999", "0", "1.0",
         "true", "null", "NaN", "-Infinity", "\"1\""},
        {"1.5", "-2e-3", "1E5", "0.10", "1e999", "1e-999", "-0.0", "1.", "1e", "0.1234567890123456789012345", "5e-324",
         "false", "[]", "{}"},
        {"\"a\"", "\"a longer text than that\"", "\"\"", "\"\\\"]\"", "\"\\\\\"", "\"\\u00b5\\n\"", "\"a\\u0000b\"",
         "\"µ\"", "'single]'", "\"\\ud83d\\ude00\"", "\"\\/\"", "/* ] */ \"a\"", "\"\\\"long\\\": [1]\"", "\":\""}};
    g_string_append(text, pick(source, leaves[kind], G_N_ELEMENTS(leaves[kind])));
}

static void append_item(GString *text, GRand *source) {
    static const char *const keys[] = {"\"b\": ", "\"b\": ", "\"a\": ", "\"c\"\n:", "\"long\": "};
    append_leaf(g_string_append(text, "{\"a\": "), source, 0);
    append_leaf(g_string_append(text, ", \"e\": [], \"in\": {\"long\": [0"), source, 0);
    for (int count = g_rand_int_range(source, 0, 3); count > 0; count--)
        append_leaf(g_string_append(text, ", "), source, count);
    append_leaf(g_string_append(text, "], \"short\": ["), source, 1);
    append_leaf(g_string_append(g_string_append(text, "]}, "), pick(source, keys, G_N_ELEMENTS(keys))), source, 2);
    g_string_append(text, "}");
}

static void assert_alike(Reading *reading, json_object *ours, json_object *theirs) {
    assert_int_equal(json_object_get_type(ours), json_object_get_type(theirs));
    assert_string_equal(value_text(ours), value_text(theirs));
    assert_true(value_number(ours) == value_number(theirs) ||
                (isnan(value_number(ours)) && isnan(value_number(theirs))));
    FOR_EACH_MEMBER(pair, theirs) assert_alike(reading, member(ours, pair.key), pair.val);
    size_t count = 0;
    FOR_EACH_IN_LONG_LIST(reading, item, ours) assert_alike(reading, item, json_object_array_get_idx(theirs, count++));
    assert_int_equal(count, list_size(theirs));
}

TEST(items_are_those_of_json_c) {
    enum { ITEMS = 4000 };
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("[");
    for (int count = 0; count < ITEMS;) {
        size_t start = text->len;
        append_item(text, source);
        g_autoptr(Json) sound = json_tokener_parse(text->str + start);
        if (sound)
            g_string_append(text, ++count < ITEMS ? ",\n" : "]");
        else
            g_string_truncate(text, start);
    }
    g_autoptr(Json) expected = json_tokener_parse(text->str);
    g_auto(Reading) reading = reading_new("test", text->str, text->len);
    g_auto(Cursor) cursor = cursor_new(&reading, text->str + 1);
    const json_object *last = NULL;
    int reused = 0, long_lists = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        json_object *item = cursor_item(&cursor, (const char *[]){"long", NULL});
        assert_alike(&reading, item, json_object_array_get_idx(expected, i));
        assert_int_equal(cursor_continues(&cursor, ']'), i + 1 < ITEMS);
        reused += item == last && item != cursor.loose;
        long_lists += stencil_long_list(member(member(item, "in"), "long")) != NULL;
        last = item;
    }
    assert_null(reading.error);
    assert_true(reused > ITEMS / 4 && long_lists > ITEMS / 2);
}

TEST(a_broken_item_does_not_pass_for_a_sound_one) {
    static const char *const breaks[] = {"{\"a\": 1 2, \"b\": \"x\"}", "{\"a\": +1, \"b\": \"x\"}",
                                         "{\"a\": 1, \"b\": \"\\q\"}", "{\"a\": 1, \"b\": \"x",
                                         "{\"a\": 1x, \"b\": \"x\"}"};
    for (size_t i = 0; i < G_N_ELEMENTS(breaks); i++) {
        g_autofree char *text = g_strconcat("{\"a\": 1, \"b\": \"x\"}", breaks[i], NULL);
        g_auto(Reading) reading = reading_new("test", text, strlen(text));
        g_auto(Cursor) cursor = cursor_new(&reading, text);
        assert_non_null(cursor_item(&cursor, NULL));
        assert_null(cursor_item(&cursor, NULL));
        assert_non_null(reading.error);
    }
}

TEST(a_value_does_not_pass_for_the_start_of_a_longer_one) {
    static const char text[] = "1e999, 1e9999]";
    g_auto(Reading) reading = reading_new("test", text, strlen(text));
    g_auto(Cursor) cursor = cursor_new(&reading, text);
    cursor_item(&cursor, NULL);
    assert_true(cursor_continues(&cursor, ']'));
    assert_string_equal(value_text(cursor_item(&cursor, NULL)), "1e9999");
    assert_true(cursor_take(&cursor, ']'));
}

/* The line of the first fault in a list of items, whose long lists are read only if `thorough`; 0 for none. */
static int line_of_fault(const char *text, const char *const *long_lists, bool thorough) {
    g_auto(Reading) reading = reading_new("test", text, strlen(text));
    g_auto(Cursor) cursor = cursor_new(&reading, text + 1);
    do {
        json_object *list = member(cursor_item(&cursor, long_lists), "long");
        FOR_EACH_IN_LONG_LIST(&reading, item, thorough ? list : NULL) continue;
    } while (cursor_continues(&cursor, ']'));
    int line = reading.error != NULL;
    for (const char *at = text; reading.error && at < reading.error_at; at++) line += *at == '\n';
    return line;
}

TEST(a_fault_in_a_long_list_is_where_json_c_finds_it) {
#define ITEM "{\"long\": [\n{\"a\": \"x\",\n\"b\": [1]},\n2\n],\n\"c\": \"y\"\n}"
    static const char sound[] = "[" ITEM ",\n" ITEM ",\n" ITEM "]";
    static const char *const long_lists[] = {"long", NULL};
    assert_int_equal(line_of_fault(sound, long_lists, true), 0);
    for (size_t lost = 1; sound[lost]; lost++) {
        if (!strchr("[]{}\",:", sound[lost])) continue;
        g_autofree char *text = g_strdup_printf("%.*s%s", (int)lost, sound, sound + lost + 1);
        int line = line_of_fault(text, NULL, true);
        assert_int_not_equal(line, 0);
        assert_int_equal(line_of_fault(text, long_lists, true), line);
        if (!strchr(",:", sound[lost])) assert_int_equal(line_of_fault(text, long_lists, false), line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(items_are_those_of_json_c),
                                       cmocka_unit_test(a_broken_item_does_not_pass_for_a_sound_one),
                                       cmocka_unit_test(a_value_does_not_pass_for_the_start_of_a_longer_one),
                                       cmocka_unit_test(a_fault_in_a_long_list_is_where_json_c_finds_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
