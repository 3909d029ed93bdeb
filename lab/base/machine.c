#include "base/machine.h"

#include <glib.h>
#include <sys/utsname.h>

/* Arm kernels give no model name, so the architecture stands in. */
char *machine_cpu(void) {
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL);
    g_auto(GStrv) parts = g_regex_split_simple("model name\\s*: (.*)", text ? text : "", G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup(parts[1]) : machine_architecture();
}

char *machine_architecture(void) {
    struct utsname system = {0};
    uname(&system);
    return g_strdup(system.machine);
}

char *machine_system(void) { return g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME); }
