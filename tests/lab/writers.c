#include "report/writers.h"
#include "report/of_comparison.h"
#include "testing.h"

#include <string.h>

static Change *add(Comparison *comparison, const char *name, double before, double after) {
    double ratio = after / before;
    Change *change = comparison_add(comparison, name, (Ratio){ratio, ratio - 0.00395, ratio + 0.00395});
    change->before = before;
    change->after = after;
    change->output = OUTPUT_SAME;
    change->clock = TIME_BY_CPU;
    return change;
}

static Comparison *start(void) {
    Comparison *comparison = comparison_new(0.01);
    context_set(&comparison->before, FACT_LABEL, "main");
    context_set(&comparison->after, FACT_LABEL, "HEAD");
    return comparison;
}

static char *written(const Comparison *comparison, ReportWriter *writer) {
    g_autoptr(Overview) overview = overview_of(comparison, NULL, NULL);
    g_autoptr(Report) report = report_comparison(comparison, overview, false);
    GString *out = g_string_new(NULL);
    writer(report, out);
    return g_string_free(out, FALSE);
}

static void expect_part(const Comparison *comparison, ReportWriter *writer, const char *part) {
    g_autofree char *text = written(comparison, writer);
    if (!strstr(text, part)) fail_msg("no %s in\n%s", part, text);
}

TEST(text_leads_with_what_is_wrong) {
    g_autoptr(Comparison) comparison = start();
    add(comparison, "steady", 279.5, 278);
    add(comparison, "negate", 92, 81.3);
    add(comparison, "divide", 999.7, 1620);
    Change *wrong = add(comparison, "größe", 10, 10);
    wrong->output = OUTPUT_DIFFERENT;
    wrong->output_detail = g_strdup("byte 0");
    g_ptr_array_add(comparison->added, g_strdup("fresh"));
    notes_remark(comparison->notes.failed, "broken/1", "crashed\nbadly");
    notes_remark(comparison->notes.failed, "broken/2", "crashed\nbadly");
    g_autofree char *text = written(comparison, write_text);
    assert_string_equal(text, "1 with DIFFERENT OUTPUT, 1 slower, 1 faster, 2 same, 2 failed, 1 added\n"
                              "main → HEAD\n\n"
                              "Different output: größe\n    byte 0\n\n"
                              "benchmark    before     after   change           verdict        output      clock\n"
                              "größe       10.0 ns   10.0 ns    +0.0%   ±0.4%   same           different   cpu\n"
                              "divide      1.00 µs   1.62 µs   +62.0%   ±0.4%   1.62x slower   same        cpu\n"
                              "negate      92.0 ns   81.3 ns   -11.6%   ±0.4%   faster         same        cpu\n"
                              "steady       280 ns    278 ns    -0.5%   ±0.4%   same           same        cpu\n\n"
                              "Only in HEAD: fresh\n\n"
                              "Failed: broken/1, broken/2\n    crashed\n    badly\n");
}

TEST(a_long_table_keeps_to_the_news) {
    g_autoptr(Comparison) comparison = start();
    for (int i = 0; i < 40; i++) add(comparison, "steady", 10, 10);
    add(comparison, "moved", 10, 11);
    expect_part(comparison, write_text, "slower    same     cpu\n\n40 unchanged are not shown");
}

TEST(names_stay_text_in_every_format) {
    g_autoptr(Comparison) comparison = start();
    add(comparison, "=<b>|`@all`\"\033[2J\xff", 1, 1);
    notes_remark(comparison->notes.failed, "x", "```\n# heading");
    expect_part(comparison, write_text, "=<b>|`@all`\"\\x1b[2J\uFFFD");
    expect_part(comparison, write_markdown, "| `` =<b>\\|`@all`\"\\x1b[2J\uFFFD `` |");
    expect_part(comparison, write_markdown, "````\n```\n# heading\n````");
    expect_part(comparison, write_html, "<code>=&lt;b&gt;|`@all`&quot;");
    expect_part(comparison, write_csv, "\n\"'=<b>|`@all`\"\"\\x1b[2J");
    expect_part(comparison, write_json, "\"=<b>|`@all`\\\"\\u001b[2J\uFFFD\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_leads_with_what_is_wrong),
                                       cmocka_unit_test(a_long_table_keeps_to_the_news),
                                       cmocka_unit_test(names_stay_text_in_every_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
