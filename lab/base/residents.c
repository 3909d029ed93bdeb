#include "base/residents.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_resident(const char *pid, Resident *resident) {
    enum { STATE, PARENT, SESSION = 3, FIRST_TIME = 11, LAST_TIME = 14 }; /* the fields after the name */
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL), *status = NULL;
    if (!g_ascii_isdigit(*pid) || !g_file_get_contents(path, &status, NULL, NULL) || !strstr(status, ") "))
        return false;
    g_auto(GStrv) fields = g_strsplit(g_strrstr(status, ") ") + strlen(") "), " ", LAST_TIME + 2);
    if (g_strv_length(fields) <= LAST_TIME) return false;
    *resident = (Resident){.pid = (GPid)strtol(pid, NULL, 10),
                           .parent = (GPid)strtol(fields[PARENT], NULL, 10),
                           .session = (GPid)strtol(fields[SESSION], NULL, 10),
                           .state = *fields[STATE]};
    for (int i = FIRST_TIME; i <= LAST_TIME; i++)
        resident->cpu_seconds += g_ascii_strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    return true;
}

GArray *residents_list(void) {
    GArray *residents = g_array_new(FALSE, FALSE, sizeof(Resident));
    g_autoptr(GDir) listing = g_dir_open("/proc", 0, NULL);
    Resident resident;
    for (const char *pid; listing && (pid = g_dir_read_name(listing));)
        if (read_resident(pid, &resident)) g_array_append_val(residents, resident);
    return residents;
}

bool resident_has_variable(const Resident *resident, const char *assignment) {
    g_autofree char *path = g_strdup_printf("/proc/%d/environ", resident->pid), *variables = NULL;
    gsize size = 0;
    g_file_get_contents(path, &variables, &size, NULL);
    for (gsize at = 0; at < size; at += strlen(variables + at) + 1)
        if (g_str_equal(variables + at, assignment)) return true;
    return false;
}
