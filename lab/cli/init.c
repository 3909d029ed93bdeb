#include "base/files.h"
#include "cli/command.h"
#include "measure/survey.h"

static const char description[] = "Guesses how the project is built, and adds a first benchmark if it has none.\n"
                                  "It never replaces a file.\n";

static const char starter_path[] = "bench/lanelab.c";
static const char starter_source[] = {
#include "starter.c.inc"
};

static bool is_free(const char *path, GError **error) {
    return !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           lab_fail(error, "%s already exists; edit it, or move it away and run init again", path);
}

static bool write_starter(Settings *settings, GError **error) {
    g_autofree char *folder = g_path_get_dirname(starter_path);
    settings->bench = g_strdup(starter_path);
    return is_free(starter_path, error) && files_make_directory(folder, error) &&
           files_save(starter_path, starter_source, error);
}

Outcome command_init(Invocation *invocation, GError **error) {
    g_autoptr(Settings) settings = g_new0(Settings, 1);
    settings->root = g_canonicalize_filename(".", NULL);
    if (!invocation_parse(invocation, description, error) || !is_free(SETTINGS_FILE, error) ||
        !survey_project(settings, error))
        return OUTCOME_TROUBLE;
    bool needs_starter = !settings->program && !settings->bench;
    if (needs_starter && !write_starter(settings, error)) return OUTCOME_TROUBLE;
    g_autofree char *text = settings_to_text(settings);
    if (!files_save(SETTINGS_FILE, text, error)) return OUTCOME_TROUBLE;

    printf("Wrote %s, with a guess at how this project is built.\n", SETTINGS_FILE);
    if (g_strcmp0(settings->program, ".") == 0)
        puts("It builds and times every Google Benchmark program in the project.");
    if (needs_starter) printf("Wrote %s, a first benchmark; make it call your code.\n", starter_path);
    puts("\n  lanelab run .           checks the guess\n"
         "  lanelab ab HEAD .       times your uncommitted changes\n"
         "  lanelab ab main HEAD    times your branch");
    return OUTCOME_CLEAN;
}
