#include "cli/values.h"

#include "base/text.h"

bool option_percent(const char *text, const char *source, double *share, GError **error) {
    double percent;
    if (!text) return true;
    if (!text_to_amount(text, "%", source, &percent, error)) return false;
    *share = percent / 100;
    return true;
}

bool option_seconds(const char *text, const char *source, double *seconds, GError **error) {
    enum { MOST_SECONDS = 1000000000 }; /* so that a deadline fits in 64 bits of nanoseconds */
    if (!text) return true;
    if (!text_to_amount(text, "s", source, seconds, error)) return false;
    return (*seconds > 0 && *seconds <= MOST_SECONDS) ||
           lab_fail(error, "%s %s: write more than 0 seconds, and at most %d", source, text, MOST_SECONDS);
}

bool option_whole(const char *text, const char *source, guint64 least, guint64 most, guint64 *number, GError **error) {
    return !text || g_ascii_string_to_unsigned(text, 10, least, most, number, NULL) ||
           lab_fail(error, "%s: \"%s\" is not a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, source,
                    text, least, most);
}

bool setting_threshold(const Settings *settings, double *share, GError **error) {
    g_autofree char *source = g_strconcat(settings->path, ": threshold", NULL);
    return option_percent(settings->threshold, source, share, error);
}
