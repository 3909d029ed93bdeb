#include "report/amounts.h"

#include <glib.h>
#include <harness/units.h>

char *amount_text(double value, const char *unit) {
    static const char *const binary_prefixes[] = {"", "Ki", "Mi", "Gi", "Ti"};
    if (value >= 0 && g_str_equal(unit, "ns")) return g_strdup(units_time(value).text);
    if (value >= 0 && (g_str_equal(unit, "B/s") || g_str_equal(unit, "/s")))
        return g_strdup(units_rate(value, unit).text);
    if (value >= 1024 && g_str_equal(unit, "B")) {
        size_t prefix = 0;
        for (; value >= 1024 && prefix + 1 < G_N_ELEMENTS(binary_prefixes); prefix++) value /= 1024;
        return g_strdup_printf("%.*f %sB", units_decimals(value), value, binary_prefixes[prefix]);
    }
    int digits = fabs(value) >= 999.5 && fabs(value) < 1e9 ? (int)log10(fabs(value) + 0.5) + 1 : 3;
    return g_strdup_printf("%.*g%s%s", digits, value, *unit ? " " : "", unit);
}

bool unit_is_ours(const char *unit) {
    return g_strv_contains((const char *[]){"", "ns", "B", "B/s", "/s", NULL}, unit);
}

void say_amount(Block *block, double value, const char *unit) {
    g_autofree char *text = amount_text(value, unit);
    if (unit_is_ours(unit))
        block_say(block, TONE_PLAIN, "%s", text);
    else
        block_quote(block, text);
}
