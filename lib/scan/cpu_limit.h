/* How many CPUs this process may keep busy. */
#ifndef LANE_SCAN_CPU_LIMIT_H
#define LANE_SCAN_CPU_LIMIT_H

/* The lesser of the affinity mask and the quota; at least 1. */
int lane_usable_cpus(void);

/* The tightest CPU quota of this process's cgroups and their ancestors, v1 or v2, rounded up; INT_MAX if there is
 * none. Files are looked for under `root`, which is "" except in tests. */
int lane_cgroup_cpus(const char *root);

#endif
