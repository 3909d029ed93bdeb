#include "base/files.h"
#include "base/git.h"
#include "cli/command.h"
#include "forge/bot/workflows.h"
#include "history/branch.h"
#include "measure/survey.h"

#include <string.h>

static const char description[] =
    "Guesses how the project is built, and adds a first benchmark if it has none.\n"
    "For a project on GitHub or Gitea it adds three workflows: the bot, a check of pull requests, and the history.\n"
    "Where there is a lanelab.ini already, it adds only those. It never replaces a file.\n\n"
    "  lanelab init && lanelab ab main HEAD\n"
    "  lanelab init --forge none   no workflows\n";

static const char starter_source[] = {
#include "starter.c.inc"
};

static bool exists(const char *path) { return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK); }

static bool is_free(const char *path, GError **error) {
    return !exists(path) || lab_fail(error, "%s already exists; edit it, or move it away and run init again", path);
}

static bool write_new(const char *path, const char *text, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return is_free(path, error) && files_make_directory(folder, error) && files_save(path, text, error);
}

static bool write_settings(Settings *settings, GError **error) {
    g_autoptr(GString) summary = g_string_new(NULL);
    bool needs_starter = false;
    if (!survey_project(settings, &needs_starter, summary, error)) return false;
    g_autofree char *text = settings_to_text(settings);
    if ((needs_starter && !write_new(settings->bench, starter_source, error)) ||
        !files_save(SETTINGS_FILE, text, error))
        return false;
    printf("Wrote %s, with a guess at how this project is built.\n%s", SETTINGS_FILE, summary->str);
    if (needs_starter) printf("Wrote %s, a first benchmark; make it call your code.\n", settings->bench);
    return true;
}

/* "github" or "gitea", or NULL if neither the settings nor the remote's host tell. */
static const char *guess_forge(const Settings *settings) {
    if (settings->forge) return settings->forge;
    g_autofree char *remote = git_origin(settings->root, NULL);
    const char *address = settings->repository ?: remote ?: "";
    const char *const hosts[][2] = {{"github", "github"}, {"gitea", "gitea"}};
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
        g_autofree char *pattern =
            g_strdup_printf("^(\\w+://)?([^/@]*@)?[\\w.-]*%s[\\w.-]*[:/](?![^/]*@)", hosts[i][0]);
        if (g_regex_match_simple(pattern, address, G_REGEX_RAW | G_REGEX_CASELESS, 0)) return hosts[i][1];
    }
    return NULL;
}

static bool plan_workflows(const Settings *settings, const char *forge, const char *source, GPtrArray **workflows,
                           GError **error) {
    if (!forge || g_ascii_strcasecmp(forge, "none") == 0)
        return !source || lab_fail(error, "--source is for workflows; say whose with --forge github or --forge gitea");
    ForgeKind kind = g_ascii_strcasecmp(forge, "gitea") == 0 ? FORGE_GITEA : FORGE_GITHUB;
    if (kind != FORGE_GITEA && g_ascii_strcasecmp(forge, "github") != 0)
        return lab_fail(error, "forge: \"%s\" is not github, gitea or none", forge);
    return (*workflows = workflows_for(settings, kind, source, error));
}

static bool write_workflows(const GPtrArray *workflows, const char *root, guint *written, GError **error) {
    for (guint i = 0; i < workflows->len; i++) {
        const Workflow *workflow = workflows->pdata[i];
        const char *shown = workflow->path + (files_is_within(workflow->path, root) ? strlen(root) + 1 : 0);
        if (exists(workflow->path)) {
            printf("Left %s as it is.\n", shown);
            continue;
        }
        if (!write_new(workflow->path, workflow->text, error)) return false;
        printf("Wrote %s, which %s.\n", shown, workflow->purpose);
        ++*written;
    }
    return true;
}

static void say_what_workflows_need(const char *forge, const char *source) {
    puts("\nBefore you push them:");
    if (!source)
        puts("  Set the repository variable LANELAB_SOURCE to ADDRESS@COMMIT: a git repository of lanelab, and a full "
             "hash.");
    if (g_ascii_strcasecmp(forge, "gitea") == 0)
        puts("  Put the token of one of the repository's admins in the secret LANELAB_TOKEN; it needs only the scopes\n"
             "  write:issue, read:repository and read:user.\n"
             "  Name your runners' labels under [targets] in " SETTINGS_FILE
             "; to change them, remove the workflows and run init again.");
    else
        puts("  The dashboard goes on the branch lanelab-dashboard. To make it the repository's Pages site too, set\n"
             "  Settings > Pages > Source to GitHub Actions, and the repository variable LANELAB_PAGES to true.");
}

static void say_what_to_try(const Settings *settings) {
    const char *branch = branch_of_project(settings);
    int width = (int)MAX(strlen(branch), strlen("main")) + 6;
    g_autofree char *sides = g_strconcat(branch, " HEAD", NULL);
    printf("\n  lanelab run %-*s   checks the guess\n", width - 1, ".");
    printf("  lanelab ab %-*s   times your uncommitted changes\n", width, "HEAD .");
    printf("  lanelab ab %-*s   times your branch\n", width, sides);
}

static bool initialise(const char *named, const char *source, GError **error) {
    bool has_settings = exists(SETTINGS_FILE);
    g_autoptr(Settings) settings = g_new0(Settings, 1);
    settings->root = realpath(".", NULL);
    if (!settings->root) return lab_fail_errno(error, "the current folder");
    if (has_settings) {
        g_autoptr(GError) fault = NULL;
        g_clear_pointer(&settings, settings_free);
        if (!(settings = settings_load(&fault)))
            return lab_fail(error, "%s already exists, and has a fault: %s", SETTINGS_FILE, fault->message);
    }
    g_autofree char *forge = g_strdup(named ?: guess_forge(settings));
    g_autoptr(GPtrArray) workflows = NULL;
    if (!plan_workflows(settings, forge, source, &workflows, error)) return false;
    if (has_settings && !workflows)
        return lab_fail(error,
                        "%s already exists; edit it, or move it away and run init again. To add workflows, pass "
                        "--forge github or --forge gitea",
                        SETTINGS_FILE);
    if (!has_settings && workflows && (named || !g_str_equal(forge, "github")))
        settings->forge = g_ascii_strdown(forge, -1);
    guint written = 0;
    if ((!has_settings && !write_settings(settings, error)) ||
        (workflows && !write_workflows(workflows, settings->root, &written, error)))
        return false;
    if (has_settings && !written)
        return lab_fail(error, "each file that init writes already exists; move one away to have it anew");
    if (written) say_what_workflows_need(forge, source);
    if (!forge) puts("For CI workflows, run `lanelab init --forge github`, or gitea.");
    if (!has_settings) say_what_to_try(settings);
    return true;
}

Outcome command_init(Invocation *invocation, GError **error) {
    g_autofree char *forge = NULL, *source = NULL;
    const GOptionEntry entries[] = {
        TEXT_OPTION("forge", &forge, "Whose workflows to write; by default the remote tells", "github|gitea|none"),
        TEXT_OPTION("source", &source, "Where they get lanelab (the variable LANELAB_SOURCE); . if it is this project",
                    "ADDRESS@COMMIT"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    return clean_if(invocation_parse(invocation, description, error) && initialise(forge, source, error));
}
