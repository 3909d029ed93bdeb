#include "forge/bot/handover.h"

#include "results/records.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HANDOVER_VERSION = 1, LONGEST_DOCUMENT = 1 << 20 };

Json *handover_new(const char *kind) {
    Json *document = json_object_new_object();
    record_whole(document, kind, HANDOVER_VERSION);
    return document;
}

bool handover_save(Json *document, const char *path, GError **error) {
    g_autofree char *text = g_strconcat(json_indented(document), "\n", NULL);
    return g_file_set_contents(path, text, -1, error);
}

static GString *read_open_file(int fd, const char *path, size_t most, GError **error) {
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || (guint64)status.st_size > most) {
        lab_fail(error, "%s is not a plain file of at most %zu bytes", path, most);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, error);
    if (!file) return NULL;
    return g_string_new_len(g_mapped_file_get_contents(file), (gssize)MIN(g_mapped_file_get_length(file), most));
}

GString *handover_read(const char *path, size_t most, GError **error) {
    int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0) {
        lab_fail_errno(error, path);
        return NULL;
    }
    GString *text = read_open_file(fd, path, most, error);
    close(fd);
    return text;
}

Json *handover_load(const char *path, const char *kind, GError **error) {
    g_autoptr(GString) text = handover_read(path, LONGEST_DOCUMENT, error);
    if (!text) return NULL;
    g_autoptr(Json) document = json_tokener_parse(text->str);
    double version = member_number(document, kind);
    if (version == HANDOVER_VERSION) return g_steal_pointer(&document);
    if (version > HANDOVER_VERSION)
        lab_fail(error, "%s is from a newer lanelab; use one version in all three steps", path);
    else
        lab_fail(error, "%s is not whole JSON with the member \"%s\", as `lanelab bot` writes it", path, kind);
    return NULL;
}
