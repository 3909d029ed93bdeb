#include "fuzz/diagnosis.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { GCC_INTERNAL_ERROR = 4, LONGEST_SIGNATURE = 160 };

/* The first that matches gives the signature, which is its groups. */
static const char *const crash_patterns[] = {
    "(?s)(unrecognizable insn):.*?\\(set [^\\n]*\\n(?:[^\\n]*\\n)??\\s+\\(([a-z_]+)",
    "(?s)during \\w+ (pass: \\S+).*?internal compiler error: ([^\\n]*)",
    "internal compiler error: (.*)",
    "(Cannot select): (?:.*? = )?((?:intrinsic )?\\S+)",
    "(?:error in backend|LLVM ERROR): (.*)",
    "(Assertion .* failed)",
    "(?s)Stack dump:.*(pass ['\"][^'\"\\n]*['\"])",
    "(?s)(Assembler) messages:.*?Error: ([^\\n]*)",
    "(frontend command failed)",
    "(Stack dump):",
    "(Segmentation fault)",
};

static char *groups_of(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) return NULL;
    g_auto(GStrv) groups = g_match_info_fetch_all(match);
    return g_strjoinv(": ", groups + 1);
}

static FuzzResult *result_of(FuzzFate fate, const char *message) {
    g_autoptr(GRegex) passing = g_regex_new(" ?(0x[0-9a-f]+|\\S*test_\\d+\\S*|(?<!\\S)/\\S+)", G_REGEX_RAW, 0, NULL);
    g_autofree char *lasting = g_regex_replace_literal(passing, message, -1, 0, "", 0, NULL);
    g_autofree char *printable = text_printable(g_strstrip(lasting), false);
    g_autofree char *text = text_shortened(printable, LONGEST_SIGNATURE);
    return fuzz_result_new(fate, text);
}

FuzzResult *fuzz_diagnose(const FuzzCall *failed) {
    if (failed->timed_out) return fuzz_result_new(FUZZ_COMPILER_HUNG, "");
    for (size_t i = 0; i < G_N_ELEMENTS(crash_patterns); i++) {
        g_autofree char *signature = groups_of(crash_patterns[i], failed->log);
        if (signature) return result_of(FUZZ_COMPILER_CRASHED, signature);
    }
    if (failed->status > 128) return result_of(FUZZ_COMPILER_CRASHED, g_strsignal(failed->status - 128));
    g_autofree char *message = groups_of("(?:error: |(?=undefined reference))(.*)", failed->log);
    if (!message) message = groups_of("(\\S.*)", failed->log);
    if (!message) message = g_strdup_printf("exit status %d", failed->status);
    return result_of(failed->status == GCC_INTERNAL_ERROR ? FUZZ_COMPILER_CRASHED : FUZZ_REFUSED, message);
}

int fuzz_blamed_test(const char *log, const char *source) {
    g_autofree char *number = groups_of("\\btest_(\\d{1,6})\\b", log);
    if (number) return (int)strtol(number, NULL, 10);
    g_autofree char *line = groups_of("\\.c:(\\d{1,9}):\\d+: error", log);
    const char *end = line ? source : NULL;
    for (long left = line ? strtol(line, NULL, 10) : 0; end && left > 0; left--) end = strchr(end + 1, '\n');
    const char *name = end ? g_strrstr_len(source, end - source, "test_") : NULL;
    return name ? (int)strtol(name + strlen("test_"), NULL, 10) : -1;
}
