#include "cli/hint.h"

#include "base/text.h"
#include "profile/profiler.h"

#include <string.h>

/* How many words from `word` on pick benchmarks, spread them or shape the report, and so are not repeated. */
static int words_to_drop(const char *word) {
    static const char *const with_value[] = {"--filter", "--shard",        "--format",    "--output",
                                             "--by",     "--shards",       "--partition", "--constraint",
                                             "--sbatch", "--slurm-folder", NULL};
    static const char *const flags[] = {"--all", "--strict", "--slurm", NULL};
    g_autofree char *option = g_strndup(word, strcspn(word, "="));
    if (g_strv_contains(with_value, option)) return strchr(word, '=') ? 1 : 2;
    return g_strv_contains(flags, word);
}

void report_add_why(Report *report, const Comparison *comparison, const char *launcher, char *const *arguments) {
    g_autoptr(GPtrArray) changes = changes_to_profile(comparison);
    const Change *worst = changes->len ? changes->pdata[0] : NULL;
    if (!worst || !verdict_is_change(worst->verdict)) return;

    g_autoptr(GString) command = g_string_append(g_string_new(launcher), "lanelab");
    char *const *word = arguments;
    for (int dropped = 0; *word && !g_str_equal(*word, "--"); word++) {
        dropped = dropped > 1 ? dropped - 1 : words_to_drop(*word);
        if (!dropped) text_append_word(command, *word);
    }
    text_append_filter(command, worst->name, "");
    g_string_append(command, " --profile");
    for (; *word; word++) text_append_word(command, *word);

    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "Why: ");
    block_quote(line, command->str);
}
