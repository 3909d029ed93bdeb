/* Linux's limit on a process's CPU time. */
#ifndef LANE_SCAN_CGROUP_H
#define LANE_SCAN_CGROUP_H

/* The tightest CPU quota of this process's cgroups and their ancestors, v1 or v2, rounded up; INT_MAX if there is
 * none. Files are looked for under `root`, which is "" except in tests. */
int lane_cgroup_cpus(const char *root);

#endif
