#include "base/dates.h"

gint64 date_parse(const char *text) {
    g_autofree char *upper = g_strstrip(g_ascii_strup(text, -1));
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\d{4})[-/.]?(\\d\\d)[-/.]?(\\d\\d)(?:[T "
                             "](\\d\\d):?(\\d\\d)(?::?(\\d\\d)(?:[.,]\\d+)?)?)? ?(?:Z|UTC|GMT|([-+][\\d:]+))?()$",
                             upper, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 8) return NO_DATE;
    g_autofree char *whole =
        g_strdup_printf("%s-%s-%sT%s:%s:%s%s", parts[1], parts[2], parts[3], *parts[4] ? parts[4] : "00",
                        *parts[5] ? parts[5] : "00", *parts[6] ? parts[6] : "00", *parts[7] ? parts[7] : "Z");
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(whole, NULL);
    return date ? g_date_time_to_unix(date) : NO_DATE;
}

bool date_is_sound(double date) { return date >= -62135596800.0 && date < 253402300800.0; }

char *date_text(gint64 date) {
    g_autoptr(GDateTime) time = date_is_sound((double)date) ? g_date_time_new_from_unix_utc(date) : NULL;
    return time ? g_date_time_format_iso8601(time) : NULL;
}
