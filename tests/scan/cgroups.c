/* CPU quotas, read from made-up /proc and /sys trees. */
#include "scan/cgroup.h"
#include "testing.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define V2_MOUNT "30 24 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS(top)                                                                                                 \
    "31 24 0:27 " top " /set rw - cgroup cgroup rw,cpuset\n"                                                           \
    "32 24 0:28 " top " /cpu rw master:9 - cgroup cgroup rw,cpuacct,cpu\n"
#define V1_QUOTA(folder, quota)                                                                                        \
    {folder "/cpu.cfs_quota_us", quota "\n"}, { folder "/cpu.cfs_period_us", "100000\n" }

static const struct {
    const char *name, *groups, *mounts;
    int cpus;
    const char *files[4][2];
} systems[] = {
    {"v2, rounded up", "0::/a\n", V2_MOUNT, 3, {{"cg/a/cpu.max", "250000 100000\n"}}},
    {"v2, under one CPU", "0::/\n", V2_MOUNT, 1, {{"cg/cpu.max", "1000 100000\n"}}},
    {"v2, unlimited", "0::/a\n", V2_MOUNT, INT_MAX, {{"cg/a/cpu.max", "max 100000\n"}}},
    {"v2, tighter parent",
     "0::/a/b:c\n",
     V2_MOUNT,
     2,
     {{"cg/a/b:c/cpu.max", "800000 100000\n"}, {"cg/a/cpu.max", "100000 50000\n"}}},
    {"v2, space in the path", "0::/\n", "1 1 0:1 / /c\\040g rw - cgroup2 none rw\n", 4, {{"c g/cpu.max", "4 1\n"}}},
    {"v1",
     "5:cpuset:/b\n4:cpu,cpuacct:/a\n",
     V1_MOUNTS("/"),
     6,
     {V1_QUOTA("cpu/a", "600000"), V1_QUOTA("set/a", "100000")}},
    {"v1, unlimited", "4:cpu:/a\n", V1_MOUNTS("/"), INT_MAX, {V1_QUOTA("cpu/a", "-1")}},
    {"v1, in a container", "4:cpu:/docker/f00\n", V1_MOUNTS("/docker/f00"), 2, {V1_QUOTA("cpu", "150000")}},
    {"v1, another's mount", "4:cpu:/docker/f001\n", V1_MOUNTS("/docker/f00"), INT_MAX, {V1_QUOTA("cpu", "150000")}},
    {"hybrid", "4:cpu:/\n0::/\n", V2_MOUNT V1_MOUNTS("/"), 5, {V1_QUOTA("cpu", "500000")}},
    {"zero period", "0::/\n", V2_MOUNT, INT_MAX, {{"cg/cpu.max", "5 0\n"}}},
    {"nonsense",
     "x\n::\n0::/\n4:cpu:/\n",
     " - \n1 - cgroup2\n1 2 3 / /cg - cgroup\n" V2_MOUNT,
     INT_MAX,
     {{"cg/cpu.max", ""}}},
};

static void write_file(const char *root, const char *name, const char *text) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void test_cgroups(void) {
    for (size_t i = 0; i < COUNT(systems); i++) {
        char root[] = "cgroups-XXXXXX";
        CHECK(mkdtemp(root) && lane_cgroup_cpus(root) == INT_MAX);
        write_file(root, "proc/self/cgroup", systems[i].groups);
        write_file(root, "proc/self/mountinfo", systems[i].mounts);
        for (size_t k = 0; k < COUNT(systems[i].files) && systems[i].files[k][0]; k++)
            write_file(root, systems[i].files[k][0], systems[i].files[k][1]);

        int cpus = lane_cgroup_cpus(root);
        CHECK(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
        if (cpus != systems[i].cpus) fail("%s: %d CPUs, not %d", systems[i].name, cpus, systems[i].cpus);
    }
}
