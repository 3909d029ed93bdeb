#include "report/fit.h"
#include "forge/comments.h"
#include "report/writers.h"
#include "testing.h"

#include <string.h>

static Report *sample(guint rows, guint details) {
    static const Column columns[] = {{"benchmark", false}, {"change", true}};
    Report *report = report_new(NULL);
    block_say(report_add(report, BLOCK_HEADLINE), TONE_PLAIN, "The headline");
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < rows; i++) {
        block_say(table, TONE_PLAIN, "row%u", i);
        block_say(table, TONE_PLAIN, "▁▂▃▄");
    }
    for (guint i = 0; i < details; i++) {
        Block *line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "detail%u, which takes some room.", i);
        line->spare = true;
    }
    block_quote(report_add(report, BLOCK_LISTING), "the command");
    return report;
}

static void expect(const char *text, const char *part, bool present) {
    if ((strstr(text, part) != NULL) != present)
        fail_msg("\"%s\" is %s:\n%s", part, present ? "missing" : "there", text);
}

TEST(what_fits_is_whole_and_characters_are_counted) {
    g_autoptr(Report) report = sample(50, 5);
    g_autoptr(GString) whole = g_string_new(NULL);
    write_markdown(report, whole);
    g_autofree char *fitted = markdown_fitted(report, (size_t)g_utf8_strlen(whole->str, -1));
    assert_string_equal(fitted, whole->str);
}

TEST(details_go_before_rows_and_rows_before_the_end) {
    g_autoptr(Report) report = sample(100, 100);
    g_autofree char *roomy = markdown_fitted(report, 3000), *tight = markdown_fitted(report, 1000);
    expect(roomy, "row99", true);
    expect(roomy, "detail0,", true);
    expect(roomy, "detail99,", false);
    expect(roomy, "is left out", true);
    expect(tight, "detail0,", false);
    expect(tight, "row20 ", true);
    expect(tight, " more rows.", true);
    expect(tight, "```\nthe command\n```", true);
}

TEST(every_limit_holds_and_most_of_it_is_used) {
    g_autoptr(Report) report = sample(60, 20);
    for (size_t most = 0; most < 1700; most += 7) {
        g_autofree char *fitted = markdown_fitted(report, most);
        assert_in_range(g_utf8_strlen(fitted, -1), most > 400 ? most - 60 : 0, most);
    }
}

TEST(a_huge_listing_keeps_its_ends_and_its_fence) {
    g_autoptr(Report) report = report_new(NULL);
    g_autofree char *filler = g_strnfill(100000, 'x'), *log = g_strconcat("first ", filler, " last", NULL);
    block_quote(report_add(report, BLOCK_LISTING), log);
    g_autofree char *fitted = markdown_fitted(report, 5000);
    expect(fitted, "```\nfirst ", true);
    expect(fitted, " last\n```", true);
}

TEST(no_text_passes_for_a_marker_or_a_mention) {
    g_autoptr(Report) report = report_new(NULL);
    block_quote(report_add(report, BLOCK_LISTING), "a\n" MARKER_START "end" MARKER_END);
    block_say(report_add(report, BLOCK_LINE), TONE_PLAIN, "calls %s", "@everyone");
    g_autofree char *text = forge_markdown(report, 1000);
    expect(text, MARKER_START, false);
    expect(text, "@everyone", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_fits_is_whole_and_characters_are_counted),
                                       cmocka_unit_test(details_go_before_rows_and_rows_before_the_end),
                                       cmocka_unit_test(every_limit_holds_and_most_of_it_is_used),
                                       cmocka_unit_test(a_huge_listing_keeps_its_ends_and_its_fence),
                                       cmocka_unit_test(no_text_passes_for_a_marker_or_a_mention)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
