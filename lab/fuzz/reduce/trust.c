#include "fuzz/reduce/trust.h"

#include <glib.h>

#define TRIPLE "\\w+(?:-\\w+){1,3}"

/* No name has a slash, so each is a program that is installed. */
static const char compilers[] = "(?:" TRIPLE "-)?(?:gcc|clang|cc|icx)(?:-\\d[\\d.]*)?";
static const char emulators[] = "qemu-(?:aarch64|x86_64)(?:-static)?";

static const char compiler_flags[] =
    "-O(?:[0-3gsz]|fast)?|-g[0-3]?|-w|-static|-pipe|-std=\\w+|--target=" TRIPLE "|"
    "-m(?!llvm|mlir|odule|ain-file|eabi|thread)[a-z0-9][a-z0-9.-]*(?:=[a-z0-9.+-]+)?|"
    "-fno-[a-z0-9-]+|"
    "-f(?:tree-[a-z-]+|(?:slp-)?vectorize|unroll-(?:all-)?loops|wrapv|pi[ce]|PI[CE]|lto|strict-aliasing|"
    "(?:un)?signed-char|omit-frame-pointer|fast-math|(?:fp-contract|vect-cost-model)=[a-z-]+)";
static const char emulator_flags[] = "-L|/usr/" TRIPLE "/?|-cpu|max";

static const char *doubt(char *const *argv, const char *programs, const char *flags) {
    for (char *const *word = argv; word && *word; word++) {
        g_autofree char *whole = g_strconcat("\\A(?:", word == argv ? programs : flags, ")\\z", NULL);
        if (!g_regex_match_simple(whole, *word, G_REGEX_RAW, 0)) return *word;
    }
    return NULL;
}

const char *trust_doubt_compiler(char *const *argv) { return doubt(argv, compilers, compiler_flags); }
const char *trust_doubt_runner(char *const *argv) { return doubt(argv, emulators, emulator_flags); }
