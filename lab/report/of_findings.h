/* The report of what a history's watcher found. */
#ifndef LAB_OF_FINDINGS_H
#define LAB_OF_FINDINGS_H

#include "report/links.h"
#include "report/writers.h"
#include "results/finding.h"

/* A report is made for one format, and says what it leaves out. Plots and checks are spare blocks. */
typedef struct {
    ReportWriter *writer;
    guint most_groups;
    guint most_rows;      /* of each group's table */
    guint most_explained; /* findings whose plots and checks are given, in all */
    bool is_selection;    /* of findings that a person named, so that the rest are not worth a word */
    const char *headline; /* in place of the counts, or NULL */
} FindingsView;

/* As much as suits the format. */
FindingsView findings_view(ReportWriter *writer);

/* `chosen` is an array of Finding, from `findings`. What these two are given must outlast the report. */
Report *report_findings(const Findings *findings, const GPtrArray *chosen, Links *links, FindingsView view);

/* One group alone, as the body of an issue. */
Report *report_finding_group(const Findings *findings, const FindingGroup *group, Links *links, FindingsView view);

#endif
