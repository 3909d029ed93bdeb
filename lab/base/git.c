#include "base/git.h"

#include "base/files.h"
#include "base/process.h"
#include "base/spelling.h"

#include <string.h>

GString *git_call(const char *directory, char **environment, const char *const *arguments, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "--no-optional-locks", NULL);
    /* The user's settings would start a daemon, run hooks, or change what we read and write. */
    static const char *const settings[] = {"core.fsmonitor=false", "core.hooksPath=/dev/null",
                                           "i18n.logOutputEncoding=UTF-8", "init.defaultRefFormat=files"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) g_strv_builder_add_many(builder, "-c", settings[i], NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(GStrv) variables = process_in_english(environment ? g_strdupv(environment) : process_environment());
    Command command = {.argv = (const char *const *)argv,
                       .directory = directory,
                       .environment = variables,
                       .stdout_use = STDOUT_CAPTURED};
    GString *output = process_run(&command, error);
    if (!output)
        g_prefix_error(error, "git in %s%s: ", directory, files_disk_is_full(directory) ? ", whose disk is full" : "");
    return output;
}

static GString *run_git(const char *directory, va_list arguments, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *argument; (argument = va_arg(arguments, char *));) g_ptr_array_add(words, argument);
    g_ptr_array_add(words, NULL);
    return git_call(directory, NULL, (const char *const *)words->pdata, error);
}

char *git_output(const char *directory, GError **error, ...) {
    va_list arguments;
    va_start(arguments, error);
    GString *output = run_git(directory, arguments, error);
    va_end(arguments);
    if (!output) return NULL;
    if (g_str_has_suffix(output->str, "\n")) g_string_truncate(output, output->len - 1);
    return g_string_free(output, FALSE);
}

bool git_run(const char *directory, GError **error, ...) {
    va_list arguments;
    va_start(arguments, error);
    g_autoptr(GString) output = run_git(directory, arguments, error);
    va_end(arguments);
    return output != NULL;
}

bool git_init_for(const char *directory, const char *commit, GError **error) {
    enum { SHA1_DIGITS = 40 };
    const char *format = strlen(commit) == SHA1_DIGITS ? "--object-format=sha1" : "--object-format=sha256";
    return files_make_directory(directory, error) &&
           git_run(directory, error, "init", "--quiet", "--template=", format, NULL);
}

static GPtrArray *split_records(const GString *output) {
    if (!output) return NULL;
    GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
    for (size_t at = 0; at < output->len; at += strlen(output->str + at) + 1)
        g_ptr_array_add(records, g_strdup(output->str + at));
    return records;
}

GPtrArray *git_records(const char *directory, GError **error, ...) {
    va_list arguments;
    va_start(arguments, error);
    g_autoptr(GString) output = run_git(directory, arguments, error);
    va_end(arguments);
    return split_records(output);
}

GPtrArray *git_records_of(const char *directory, const char *const *arguments, GError **error) {
    g_autoptr(GString) output = git_call(directory, NULL, arguments, error);
    return split_records(output);
}

char *git_top(const char *directory, GError **error) {
    return git_output(directory, error, "rev-parse", "--show-toplevel", NULL);
}

/* In two steps, because a suffix would become part of a search such as ":/fix". */
char *git_commit(const char *directory, const char *revision) {
    g_autofree char *object = git_output(directory, NULL, "rev-parse", "--verify", "--end-of-options", revision, NULL);
    if (!object || !g_ascii_isxdigit(*object)) return NULL;
    g_autofree char *peeled = g_strconcat(object, "^{commit}", NULL);
    return git_output(directory, NULL, "rev-parse", "--verify", peeled, NULL);
}

bool git_is_shallow(const char *directory) {
    g_autofree char *answer = git_output(directory, NULL, "rev-parse", "--is-shallow-repository", NULL);
    return g_strcmp0(answer, "true") == 0;
}

const char *git_advice_if_shallow(const char *directory) {
    return git_is_shallow(directory) ? " in this shallow clone; `git fetch --unshallow` gets the rest" : "";
}

/* `name` itself, or a remote's branch of that name. */
static const char *find_ref(const GPtrArray *refs, const char *name) {
    g_autofree char *ending = g_strconcat("/", name, NULL);
    for (guint i = 0; i < refs->len; i++)
        if (g_str_equal(refs->pdata[i], name) || g_str_has_suffix(refs->pdata[i], ending)) return refs->pdata[i];
    return NULL;
}

static bool fetches_one_branch(const char *directory) {
    g_autofree char *fetched = git_output(directory, NULL, "config", "--get-all", "remote.origin.fetch", NULL);
    return fetched && !strchr(fetched, '*');
}

char *git_advice_on_revision(const char *directory, const char *revision) {
    g_autofree char *name = g_strndup(revision, strcspn(revision, "~^@"));
    g_autofree char *known = git_commit(directory, name);
    if (!known && g_str_equal(name, "HEAD")) return g_strdup("; nothing is committed yet");
    if (known || !g_regex_match_simple("^(?![0-9a-f]{4,}$)\\w[\\w./-]*$", name, G_REGEX_RAW, 0))
        return g_strdup(git_advice_if_shallow(directory));
    g_autofree char *listing = git_output(directory, NULL, "for-each-ref", "--format=%(refname:short)", "refs/heads",
                                          "refs/remotes", "refs/tags", NULL);
    g_autoptr(GPtrArray) refs = g_ptr_array_new();
    for (char *rest = listing, *ref; (ref = strsep(&rest, "\n")) && *ref;) g_ptr_array_add(refs, ref);
    const char *twin = g_str_equal(name, "main") ? "master" : g_str_equal(name, "master") ? "main" : name;
    const char *meant = find_ref(refs, name) ?: find_ref(refs, twin);
    if (meant) return g_strdup_printf("; did you mean `%s%s`?", meant, revision + strlen(name));
    bool is_remote = g_str_has_prefix(name, "origin/");
    if (fetches_one_branch(directory))
        return g_strdup_printf(" in this clone of one branch; `git fetch origin %s:%s%s` gets another",
                               name + (is_remote ? strlen("origin/") : 0), is_remote ? "remotes/" : "", name);
    g_autofree char *suggestion = git_is_shallow(directory) ? NULL : spelling_suggestion(name, refs);
    return suggestion ? g_strconcat("; ", suggestion, NULL) : g_strdup(git_advice_if_shallow(directory));
}

char *git_web_address(const char *remote) {
    /* Each gives the scheme, the host and the path. A name with no dot over ssh is an alias, and ssh's port is not the
     * web's. */
    static const char *const patterns[] = {
        "^(https?)://(?:[^/]*@)?([\\w.:\\[\\]-]+)/([^?#@\\s]+?)(?:\\.git)?/*(?:[?#].*)?$",
        "^()(?:ssh|git|git\\+ssh)://(?:[^/]*@)?([\\w-]+\\.[\\w.-]+)(?::\\d+)?/([^?#@\\s]+?)(?:\\.git)?/*$",
        "^()(?:[^/]*@)?([\\w-]+\\.[\\w.-]+):/?([^?#@\\s]+?)(?:\\.git)?/*$"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_auto(GStrv) parts = g_regex_split_simple(patterns[i], remote, G_REGEX_RAW | G_REGEX_CASELESS, 0);
        if (g_strv_length(parts) > 3)
            return g_strdup_printf("%s://%s/%s", *parts[1] ? parts[1] : "https", parts[2], parts[3]);
    }
    return NULL;
}

bool git_tracks(const char *directory, const char *path) {
    g_autofree char *tracked = git_output(directory, NULL, "--literal-pathspecs", "ls-files", "--", path, NULL);
    return tracked && *tracked;
}

bool git_has_changes(const char *directory) {
    g_autofree char *changes = git_output(directory, NULL, "status", "--porcelain", "--untracked-files=no", ".", NULL);
    return changes && *changes;
}

char *git_head(const char *directory, GError **error) {
    return git_output(directory, error, "rev-parse", "--verify", "HEAD", NULL);
}

char *git_origin(const char *directory, GError **error) {
    return git_output(directory, error, "remote", "get-url", "origin", NULL);
}
