#include "base/installation.h"

Installation *installation_find(GError **error) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program) return NULL;
    g_autofree char *bin = g_path_get_dirname(program);
    g_autoptr(Installation) found = g_new0(Installation, 1);
    found->prefix = g_path_get_dirname(bin);
    found->include_directory = g_canonicalize_filename(LAB_INCLUDE_DIRECTORY, found->prefix);
    found->library_directory = g_canonicalize_filename(LAB_LIBRARY_DIRECTORY, found->prefix);
    found->harness = g_build_filename(found->library_directory, "liblanelab-bench.a", NULL);
    found->liblane = g_build_filename(found->library_directory, "liblane.a", NULL);
    if (g_file_test(found->harness, G_FILE_TEST_EXISTS)) return g_steal_pointer(&found);
    lab_fail(error, "%s is missing; install lanelab whole, with `cmake --install`", found->harness);
    return NULL;
}

void installation_free(Installation *installation) {
    g_free(installation->prefix);
    g_free(installation->include_directory);
    g_free(installation->library_directory);
    g_free(installation->harness);
    g_free(installation->liblane);
    g_free(installation);
}
