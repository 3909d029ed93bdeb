#include "cli/retype.h"

#include "base/text.h"

void retype_option(GString *words, const char *option, const char *value) {
    g_autofree char *word = value ? text_shell_word(value) : NULL;
    if (word) g_string_append_printf(words, " --%s %s", option, word);
}

void retype_options(GString *words, const char *option, char *const *values) {
    for (; values && *values; values++) retype_option(words, option, *values);
}

GString *retype_building(const Measuring *measuring) {
    GString *words = g_string_new(NULL);
    const char *const texts[][2] = {{"build", measuring->build},     {"program", measuring->program},
                                    {"command", measuring->command}, {"bench", measuring->bench},
                                    {"cc", measuring->shared.cc},    {"timeout", measuring->timeout}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) retype_option(words, texts[i][0], texts[i][1]);
    retype_options(words, "cflags", measuring->shared.cflags);
    retype_options(words, "env", measuring->shared.variables);
    retype_options(words, "axis", measuring->plan.axes);
    if (measuring->cold) g_string_append(words, " --cold");
    if (measuring->check_stdout) g_string_append(words, " --check-stdout");
    return words;
}
