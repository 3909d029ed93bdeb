#include "report/site/folder.h"

#include "base/files.h"
#include "base/signals.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTS_FOLDER "lanelab-files"

/* These two tell our files from the user's, in the dashboards of every version. A part's last ending is that of a
 * temporary file, which a killed build leaves. */
static const char page_mark[] = "<meta name=\"generator\" content=\"lanelab site\"";
static const char part_pattern[] = "^[0-9a-f]{16}-[a-z-]+\\.(js|css|txt)(\\.[0-9A-Z]{6})?$";

struct SiteFolder {
    char *page, *parts;
    int lock;
    GHashTable *added; /* the names of parts */
};

static bool check_page_is_ours(const char *page, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_test(page, G_FILE_TEST_EXISTS)) return true;
    if (!g_file_get_contents(page, &text, NULL, error)) return false;
    return strstr(text, page_mark) ||
           lab_fail(error, "%s is not a dashboard of lanelab's; move it away, or name another folder", page);
}

static bool take_lock(SiteFolder *folder, GError **error) {
    return (folder->lock = files_lock_folder(folder->parts, error)) >= 0;
}

SiteFolder *site_folder_open(const char *path, GError **error) {
    g_autoptr(SiteFolder) folder = g_new(SiteFolder, 1);
    *folder = (SiteFolder){g_build_filename(path, "index.html", NULL), g_build_filename(path, PARTS_FOLDER, NULL), -1,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    bool ready = files_make_directory(path, error) && check_page_is_ours(folder->page, error) &&
                 files_make_directory(folder->parts, error) && take_lock(folder, error);
    return ready ? g_steal_pointer(&folder) : NULL;
}

void site_folder_close(SiteFolder *folder) {
    if (folder->lock >= 0) close(folder->lock);
    g_hash_table_unref(folder->added);
    g_free(folder->page);
    g_free(folder->parts);
    g_free(folder);
}

char *site_folder_add(SiteFolder *folder, const char *name, const char *text, GError **error) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    g_autofree char *part = g_strdup_printf("%.16s-%s", digest, name);
    g_autofree char *path = g_build_filename(folder->parts, part, NULL);
    struct stat status;
    bool is_there = stat(path, &status) == 0 && (size_t)status.st_size == strlen(text);
    if (!signals_carry_on(error) || !(is_there || files_save(path, text, error))) return NULL;
    g_hash_table_add(folder->added, g_strdup(part));
    return g_strconcat(PARTS_FOLDER "/", part, NULL);
}

bool site_folder_publish(SiteFolder *folder, const char *page, GError **error) {
    g_autoptr(GRegex) ours = g_regex_new(part_pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GPtrArray) names = files_list(folder->parts, error);
    if (!names || !files_save(folder->page, page, error)) return false;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_hash_table_contains(folder->added, name) || !g_regex_match(ours, name, 0, NULL)) continue;
        g_autofree char *path = g_build_filename(folder->parts, name, NULL);
        if (unlink(path) != 0) return lab_fail_errno(error, path);
    }
    return true;
}
