#include "base/progress.h"

#include "base/text.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, REDRAW_MICROSECONDS = 100000, LONGEST_SILENCE_SECONDS = 30 };

struct Progress {
    FILE *stream;
    bool on_terminal, visible;
    char *step;
    double share_done; /* negative: no bar */
    gint64 began_at, drawn_at;
};

Progress *progress_new(FILE *stream) {
    Progress *progress = g_new0(Progress, 1);
    progress->stream = stream;
    progress->on_terminal = isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return progress;
}

void progress_clear(Progress *progress) {
    if (progress->visible) fputs("\r\033[K", progress->stream);
    progress->visible = false;
}

void progress_free(Progress *progress) {
    progress_clear(progress);
    g_free(progress->step);
    g_free(progress);
}

static void draw(Progress *progress, const char *detail) {
    g_autoptr(GString) line = g_string_new(progress->step);
    if (progress->share_done >= 0) {
        g_string_append_c(line, ' ');
        for (int i = 0; i < BAR_WIDTH; i++) g_string_append(line, i < progress->share_done * BAR_WIDTH ? "█" : "░");
        g_string_append_printf(line, " %2.0f%%", 100 * progress->share_done);
    }
    g_string_append_printf(line, "  %.*s", (int)MIN(strcspn(detail, "\r\n"), 200), detail);

    /* A line that wraps cannot be erased. */
    struct winsize size = {0};
    ioctl(fileno(progress->stream), TIOCGWINSZ, &size);
    g_autofree char *printable = text_printable(line->str, false);
    while (text_width(printable) >= (size.ws_col ? size.ws_col : 80))
        *g_utf8_prev_char(printable + strlen(printable)) = '\0';
    fprintf(progress->stream, "\r%s\033[K", printable);
    progress->visible = true;
    progress->drawn_at = g_get_monotonic_time();
}

static void say(Progress *progress, const char *prefix, const char *text) {
    g_autofree char *printable = text_printable(text, true);
    progress_clear(progress);
    fprintf(progress->stream, "lanelab: %s%s\n", prefix, printable);
    if (!progress->on_terminal) progress->drawn_at = g_get_monotonic_time();
}

void progress_step(Progress *progress, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_free(progress->step);
    progress->step = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress->share_done = -1;
    progress->began_at = g_get_monotonic_time();
    if (progress->on_terminal)
        draw(progress, "");
    else
        say(progress, "", progress->step);
}

/* A log has no bar, so a long step says now and then that it goes on. */
static void break_silence(Progress *progress, gint64 now) {
    g_autoptr(GString) line = g_string_new(progress->step);
    g_string_append_printf(line, ", after %d s", (int)((now - progress->began_at) / G_TIME_SPAN_SECOND));
    if (progress->share_done >= 0) g_string_append_printf(line, ": %.0f%%", 100 * progress->share_done);
    say(progress, "still ", line->str);
}

void progress_detail(Progress *progress, const char *detail) {
    gint64 now = g_get_monotonic_time(), silence = now - progress->drawn_at;
    if (progress->on_terminal && silence > REDRAW_MICROSECONDS) draw(progress, detail);
    if (!progress->on_terminal && progress->step && silence > LONGEST_SILENCE_SECONDS * G_TIME_SPAN_SECOND)
        break_silence(progress, now);
}

void progress_advance(Progress *progress, double share_done, const char *detail) {
    progress->share_done = CLAMP(share_done, progress->share_done, 1);
    progress_detail(progress, detail);
}

bool progress_is_live(const Progress *progress) { return progress->on_terminal; }

void progress_note(Progress *progress, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    say(progress, "", note);
}

void progress_warn(Progress *progress, const char *warning) { say(progress, "warning: ", warning); }
