#define _GNU_SOURCE
#include "scan/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int lesser(int a, int b) { return a < b ? a : b; }

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* The number in a column of a file's first line. 0 stands for anything else, "max" included. */
static long long read_number(const char *folder, const char *name, int column) {
    FILE *file = open_in(folder, name);
    if (!file) return 0;
    char line[64], *word = fgets(line, sizeof line, file);
    fclose(file);
    for (; word && column > 0; column--) word = strchr(word + 1, ' ');
    return word ? strtoll(word, NULL, 10) : 0;
}

static int quota_in(const char *folder, bool unified) {
    long long quota = read_number(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    long long period = unified ? read_number(folder, "cpu.max", 1) : read_number(folder, "cpu.cfs_period_us", 0);
    return quota > 0 && period > 0 && quota / period < INT_MAX ? (int)((quota - 1) / period + 1) : INT_MAX;
}

static bool lists_cpu(char *names) {
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, "cpu") == 0) return true;
    return false;
}

/* mountinfo writes a space as \040. */
static char *unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; to++) {
        bool escaped = from[0] == '\\' && strspn(from + 1, "01234567") >= 3;
        *to = (char)(escaped ? (from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0') : from[0]);
        from += escaped ? 4 : 1;
    }
    *to = '\0';
    return text;
}

/* A mount shows the hierarchy from `top` down. In a container that is often the process's own group. */
static int quota_under_mount(const char *root, const char *mount_point, const char *top, const char *group,
                             bool unified) {
    size_t hidden = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(group, top, hidden) != 0 || (group[hidden] != '/' && group[hidden] != '\0')) return INT_MAX;

    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s%s%s", root, mount_point, group + hidden) >= (int)sizeof folder)
        return INT_MAX;
    char *below_mount = folder + strlen(root) + strlen(mount_point);
    int cpus = quota_in(folder, unified);
    for (char *slash; (slash = strrchr(below_mount, '/'));) {
        *slash = '\0';
        cpus = lesser(cpus, quota_in(folder, unified));
    }
    return cpus;
}

/* A line is: id parent device top mount-point options... - type source controllers */
static int quota_of_group(const char *root, const char *group, bool unified) {
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    if (!mounts) return INT_MAX;
    int cpus = INT_MAX;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, mounts) > 0;) {
        char *before = line, *after = strstr(line, " - ");
        if (!after) continue;
        *after = '\0';
        after += strlen(" - ");
        for (int skipped = 0; skipped < 3; skipped++) strsep(&before, " ");
        char *top = strsep(&before, " "), *mount_point = strsep(&before, " "), *type = strsep(&after, " ");
        strsep(&after, " ");
        bool matches =
            unified ? strcmp(type, "cgroup2") == 0 : strcmp(type, "cgroup") == 0 && lists_cpu(strsep(&after, "\n"));
        if (matches && top && mount_point)
            cpus = lesser(cpus, quota_under_mount(root, unescape(mount_point), unescape(top), group, unified));
    }
    free(line);
    fclose(mounts);
    return cpus;
}

/* A line is id:controllers:group, and v2 has no controllers. */
int lane_cgroup_cpus(const char *root) {
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups) return INT_MAX;
    int cpus = INT_MAX;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, groups) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (!controllers || !group) continue;
        bool unified = *controllers == '\0';
        if (unified || lists_cpu(controllers)) cpus = lesser(cpus, quota_of_group(root, group, unified));
    }
    free(line);
    fclose(groups);
    return cpus;
}
