#include "results/sources.h"

#include "base/files.h"
#include "results/parse.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30 };

static bool check_size(size_t size, const char *source, GError **error) {
    return size <= LARGEST_FILE || lab_fail(error, "%s: over 1 GiB, which is more than lanelab reads", source);
}

static bool load_stream(int descriptor, const char *source, GString *text, GError **error) {
    for (bool ended = false; !ended;)
        if (!files_read_more(descriptor, source, text, &ended, error) || !check_size(text->len, source, error))
            return false;
    return true;
}

static bool take(Harvest *harvest, const char *source, const char *suite, GString *text, GError **error) {
    if (!parse_decode(source, text, error) || !harvest->take(harvest->state, source, suite, text, error)) return false;
    harvest->taken++;
    return true;
}

static bool read_descriptor(Harvest *harvest, int descriptor, const char *source, const char *suite, GError **error) {
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (!check_size(size, source, error)) return false;
    g_autoptr(GString) text = g_string_sized_new(size);
    return load_stream(descriptor, source, text, error) && take(harvest, source, suite, text, error);
}

static bool read_file(Harvest *harvest, const char *path, const char *suite, GError **error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return lab_fail_errno(error, path);
    bool taken = read_descriptor(harvest, descriptor, path, suite, error);
    close(descriptor);
    return taken;
}

/* BenchmarkDotNet exports each class's run several times over. The best come first. */
static const char *const exports[] = {"-report-full.json",
                                      "-report-full-compressed.json",
                                      "-report.json",
                                      "-report-brief.json",
                                      "-report-brief-compressed.json",
                                      "-report.csv",
                                      "-report-github.md",
                                      "-report-default.md",
                                      "-report-stackoverflow.md",
                                      "-report.html",
                                      "-measurements.csv"};

/* False for a lesser export of a run. `*suite` is the class that an export's name gives. */
static bool is_best_export(const char *path, char **suite) {
    for (size_t rank = 0; rank < G_N_ELEMENTS(exports); rank++) {
        if (!g_str_has_suffix(path, exports[rank])) continue;
        g_autofree char *stem = g_strndup(path, strlen(path) - strlen(exports[rank]));
        for (size_t better = 0; better < rank; better++) {
            g_autofree char *sibling = g_strconcat(stem, exports[better], NULL);
            if (g_file_test(sibling, G_FILE_TEST_IS_REGULAR)) return false;
        }
        *suite = g_path_get_basename(stem);
        break;
    }
    return true;
}

static bool gather_file(Harvest *harvest, const char *path, GError **error) {
    g_autofree char *suite = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !is_best_export(path, &suite)) return true;
    g_autoptr(GError) cause = NULL;
    if (read_file(harvest, path, suite, &cause)) return true;
    if (!g_error_matches(cause, LAB_ERROR, LAB_ERROR_NO_RESULTS)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (!harvest->passed_over++) harvest->first_passed_over = result_intern(path);
    return true;
}

/* Follows no link to a folder, which could lead in a circle. */
static bool gather_folder(Harvest *harvest, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = files_list(folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        if (*(char *)names->pdata[i] == '.') continue;
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
        if (!(is_folder ? gather_folder : gather_file)(harvest, path, error)) return false;
    }
    return names;
}

static bool gather(Harvest *harvest, const char *path, GError **error) {
    guint before = harvest->taken;
    if (g_str_equal(path, "-")) return read_descriptor(harvest, STDIN_FILENO, "stdin", NULL, error);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) return read_file(harvest, path, NULL, error);
    return gather_folder(harvest, path, error) &&
           (harvest->taken > before || lab_fail(error, "%s: no file in this folder holds results", path));
}

bool harvest_paths(Harvest *harvest, const char *const *paths, GError **error) {
    for (; *paths; paths++)
        if (!gather(harvest, *paths, error)) return false;
    return true;
}

bool harvest_text(Harvest *harvest, const char *source, const char *text, size_t size, GError **error) {
    if (!check_size(size, source, error)) return false;
    g_autoptr(GString) copy = g_string_new_len(text, (gssize)size);
    return take(harvest, source, NULL, copy, error);
}

void harvest_warn(const Harvest *harvest, Notes *notes) {
    if (harvest->passed_over == 1)
        notes_warn(notes, "%s holds no results, and was passed over", harvest->first_passed_over);
    if (harvest->passed_over > 1)
        notes_warn(notes, "%u files hold no results, and were passed over; the first is %s", harvest->passed_over,
                   harvest->first_passed_over);
}

char *harvest_label(const char *const *paths) {
    const char *first = g_str_equal(paths[0], "-") ? "stdin" : paths[0];
    return paths[1] ? g_strdup_printf("%s and %u more", first, g_strv_length((char **)paths) - 1) : g_strdup(first);
}
