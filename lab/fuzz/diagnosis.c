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
    g_autofree char *text = text_brief(g_strstrip(lasting), LONGEST_SIGNATURE);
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

static long test_at_line(const char *source, long line) {
    static const char start[] = "void test_";
    const char *end = source;
    while (end && line-- > 0) end = strchr(end + 1, '\n');
    const char *name = end ? g_strrstr_len(source, end - source, start) : NULL;
    return name ? strtol(name + strlen(start), NULL, 10) : -1;
}

/* gcc names the function. So does clang when it crashes, and otherwise it gives a line. */
void fuzz_blame_tests(const char *log, const char *source, bool *blamed, int count) {
    g_autoptr(GRegex) regex = g_regex_new("\\btest_(\\d{1,6})\\b|\\.c:(\\d{1,9}):\\d+: error", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool names_functions = strstr(log, "In function");
    for (g_regex_match(regex, log, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1), *line = g_match_info_fetch(match, 2);
        long number = *name             ? strtol(name, NULL, 10)
                      : names_functions ? -1
                                        : test_at_line(source, strtol(line, NULL, 10));
        if (number >= 0 && number < count) blamed[number] = true;
    }
}
