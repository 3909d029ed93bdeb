#include "fuzz/reduce/saved.h"

#include "base/files.h"
#include "fuzz/cause.h"
#include "fuzz/language/parse.h"
#include "fuzz/reduce/culprit.h"
#include "fuzz/reduce/flags.h"
#include "fuzz/reduce/header.h"
#include "fuzz/reduce/trust.h"
#include "fuzz/vote.h"

#include <string.h>

/* A round lists some edits for each node, and each edit copies the test. */
enum { MOST_NODES = 1000 };

void retrial_free(Retrial *retrial) {
    g_clear_pointer(&retrial->miscompile, miscompile_free);
    g_clear_pointer(&retrial->files, case_files_free);
    g_ptr_array_unref(retrial->builds);
    g_ptr_array_unref(retrial->outputs);
    g_free(retrial);
}

static bool refuse(const SavedRequest *request, char **argv, const char *doubted, const char *option, GError **error) {
    g_autofree char *command = fuzz_words_text((const char *const *)argv);
    return lab_fail(error,
                    "%s: its header would run `%s`, and \"%s\" is not known to be harmless.\n"
                    "Give your own with %s, or --trust if you have read the header and trust it.",
                    request->path, command, doubted, option);
}

static FuzzWorkshop *open_workshop(const SavedRequest *request, const Miscompile *header, GError **error) {
    const char *doubted = request->runner || request->trusts_header ? NULL : trust_doubt_runner(header->runner);
    if (doubted && !refuse(request, header->runner, doubted, "--runner", error)) return NULL;
    g_autofree char *named = header->runner ? fuzz_words_text((const char *const *)header->runner) : NULL;
    const char *text = request->runner ?: named ?: "";
    g_auto(GStrv) runner = *text ? fuzz_command_parse(text, request->runner ? "--runner" : request->path, error) : NULL;
    return runner || !*text ? fuzz_workshop_new((const char *const *)runner, request->timeout, error) : NULL;
}

static bool add_compiler(GStrvBuilder *compilers, const SavedRequest *request, char **argv, GError **error) {
    const char *doubted = request->trusts_header ? NULL : trust_doubt_compiler(argv);
    if (doubted) return refuse(request, argv, doubted, "--cc", error);
    g_autofree char *found = g_find_program_in_path(argv[0]);
    if (!found)
        return lab_fail(error, "%s: its header names %s, which is not installed here; name compilers with --cc",
                        request->path, argv[0]);
    g_auto(GStrv) bare = flags_replaced((const char *const *)argv, 0);
    g_autofree char *text = fuzz_words_text((const char *const *)bare);
    g_strv_builder_add(compilers, text);
    return true;
}

static char **choose_compilers(const SavedRequest *request, const Miscompile *header, GError **error) {
    if (request->compilers) return g_strdupv((char **)request->compilers);
    g_autoptr(GStrvBuilder) compilers = g_strv_builder_new();
    if (!header->bad.argv) {
        lab_fail(error, "%s: no \"// Bad:\" line at its top names a compiler; name one with --cc", request->path);
        return NULL;
    }
    return add_compiler(compilers, request, header->bad.argv, error) &&
                   (!header->good.argv || add_compiler(compilers, request, header->good.argv, error))
               ? g_strv_builder_end(compilers)
               : NULL;
}

static FuzzTest *read_test(const char *text, const char *path, const Miscompile *header, GError **error) {
    g_autoptr(FuzzTest) test = fuzz_parse_case(text, path, error);
    if (!test) return NULL;
    if (fuzz_test_size(test) > MOST_NODES) {
        lab_fail(error, "%s: it has %d values, and at most %d can be reduced", path, fuzz_test_size(test), MOST_NODES);
        return NULL;
    }
    FuzzFeatures named = header->bad.argv ? flags_features((const char *const *)header->bad.argv) : 0;
    test->features = fuzz_features_with_implied(test->features | named | FUZZ_SCALAR);
    return g_steal_pointer(&test);
}

static char *bare_code(const char *text) {
    g_autoptr(GRegex) blanks = g_regex_new("\\s+|\\\\\\n|//.*|/\\*(?s:.*?)(?:\\*/|\\z)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(blanks, text, -1, 0, "", 0, NULL);
}

static void warn_of_edits(const SavedRequest *request, const char *text, const FuzzTest *test) {
    g_autofree char *printed = fuzz_print_case(test, FUZZ_PLAIN), *ours = bare_code(printed), *theirs = bare_code(text);
    g_autofree char *warning = g_strconcat(request->path,
                                           " has been edited: its variables and the function test are "
                                           "used, and its # lines, typedefs and main are written anew",
                                           NULL);
    if (g_strcmp0(ours, theirs) != 0) progress_warn(request->progress, warning);
}

/* Each build's result for the stand-alone file. */
static GPtrArray *try_builds(const Panel *panel, const FuzzTest *test, Retrial *retrial, GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_result_free);
    g_autofree char *source = fuzz_print_case(test, FUZZ_PLAIN);
    for (guint i = 0; i < panel->contestants->len; i++) {
        const Contestant *one = panel_at(panel, i);
        FuzzResult *result =
            fuzz_build_alone(fuzz_build_workshop(one->build), fuzz_build_argv(one->build), source, error);
        if (!result) return NULL;
        g_ptr_array_add(results, result);
        g_ptr_array_add(retrial->builds, g_strdup(one->name));
        g_ptr_array_add(retrial->outputs, fuzz_result_describe(result));
    }
    return g_steal_pointer(&results);
}

/* A case that some build refuses was not compared, and so is not known to pass. */
static bool check_all_ran(const char *path, const GPtrArray *results, const Retrial *retrial, GError **error) {
    for (guint i = 0; i < results->len; i++)
        if (((const FuzzResult *)results->pdata[i])->fate != FUZZ_PRINTED)
            return lab_fail(error, "%s: with %s, %s", path, (char *)retrial->builds->pdata[i],
                            (char *)retrial->outputs->pdata[i]);
    return true;
}

/* The story goes back to the generated test. */
static void keep_origin(Miscompile *miscompile, const Miscompile *header) {
    g_free(miscompile->seed);
    miscompile->seed = g_strdup(header->seed);
    if (!header->features) return;
    g_free(miscompile->features);
    miscompile->features = g_strdup(header->features);
}

static bool reduce_ruled(const SavedRequest *request, const FuzzTest *test, const Miscompile *header, Ruling *ruling,
                         Retrial *retrial, GError **error) {
    progress_step(request->progress, "reducing for %s", ruling->bad->name);
    g_autoptr(FuzzShelf) shelf = fuzz_shelf_new();
    ReduceRequest builds = {ruling->good ? ruling->good->build : NULL,
                            ruling->bad->build,
                            ruling->witness ? ruling->witness->build : NULL,
                            shelf,
                            request->seconds,
                            request->progress};
    g_autoptr(Reduction) reduction = fuzz_reduce(test, &builds, error);
    if (!reduction) return false;
    if (!reduction->test)
        return lab_fail(error, "%s: it fails with %s only some of the time", request->path, ruling->bad->name);
    Miscompile *miscompile = reduction->miscompile;
    miscompile->file = g_canonicalize_filename(request->out, NULL);
    ruling_record(ruling, miscompile);
    miscompile->failing = g_strdupv((char *[]){ruling->bad->name, NULL});
    miscompile->hits = 1;
    keep_origin(miscompile, header);
    bool is_crash = miscompile->kind == MISCOMPILE_CRASH;
    fuzz_cause_name(miscompile, is_crash ? miscompile->bad.output + strlen(FUZZ_CRASH_PREFIX) : NULL);
    progress_step(request->progress, "looking for the pass at fault");
    miscompile->culprit = culprit_find(miscompile, reduction->test, builds.bad);
    retrial->miscompile = g_steal_pointer(&reduction->miscompile);
    retrial->files = fuzz_case_make(reduction, miscompile);
    return case_files_write(retrial->files, miscompile->file, error);
}

static bool judge(const SavedRequest *request, const Panel *panel, const FuzzTest *test, const Miscompile *header,
                  Retrial *retrial, GError **error) {
    g_autoptr(GPtrArray) results = try_builds(panel, test, retrial, error);
    if (!results) return false;
    if (!vote_is_needed(panel, results)) return check_all_ran(request->path, results, retrial, error);
    g_auto(Ruling) ruling = {0};
    return vote(panel, test, results, &ruling, error) && reduce_ruled(request, test, header, &ruling, retrial, error);
}

Retrial *saved_case_reduce(const SavedRequest *request, GError **error) {
    g_autoptr(CaseFiles) files = case_files_read(request->path, error);
    if (!files) return NULL;
    g_autoptr(Miscompile) header = header_read(files->text);
    g_autoptr(FuzzTest) test = read_test(files->text, request->path, header, error);
    g_auto(GStrv) compilers = test ? choose_compilers(request, header, error) : NULL;
    g_autoptr(FuzzWorkshop) workshop = compilers ? open_workshop(request, header, error) : NULL;
    if (!workshop) return NULL;
    warn_of_edits(request, files->text, test);
    progress_step(request->progress, "building %s", request->path);
    g_autoptr(Panel) panel = panel_new(
        workshop, &(PanelRequest){.compilers = compilers, .features = test->features, .jobs = g_get_num_processors()},
        error);
    g_autoptr(Retrial) retrial = g_new0(Retrial, 1);
    retrial->builds = g_ptr_array_new_with_free_func(g_free);
    retrial->outputs = g_ptr_array_new_with_free_func(g_free);
    return panel && judge(request, panel, test, header, retrial, error) ? g_steal_pointer(&retrial) : NULL;
}
