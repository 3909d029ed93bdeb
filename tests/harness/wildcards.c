/* The filter that Windows gets, against glibc's. */
#include "runner.h"

#include <fnmatch.h>
#include <harness/wildcards.h>
#include <string.h>

static void write_text(char *text, size_t most, const char *const *pieces, size_t count) {
    *text = '\0';
    for (size_t left = random_below(most + 1); left > 0; left--) text = stpcpy(text, pieces[random_below(count)]);
}

static void test_globs(void) {
    static const char *const pieces[] = {"a", "b",    "/",    "]",      "-",    "*",  "?",
                                         "*", "[ab]", "[!a]", "[a-c/]", "[]-]", "\\*"};
    char glob[64], name[64];
    for (int turn = 0; turn < 100000; turn++) {
        write_text(glob, 5, pieces, COUNT(pieces));
        write_text(name, 6, pieces, 6);
        if (wildcards_match(glob, name) != (fnmatch(glob, name, FNM_LEADING_DIR) == 0)) fail("%s and %s", glob, name);
    }
    CHECK(wildcards_match("a[b", "a[b") && !wildcards_match("a[b", "ab"));
    CHECK(wildcards_match("gr??e", "größe") && wildcards_match("[à-ü]", "ö") && !wildcards_match("??", "ö"));
}

int main(int argc, char **argv) { return run_test_part(argc, argv, &(test_part){"globs", test_globs, ONCE}, 1); }
