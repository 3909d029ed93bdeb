/* The pieces that a report of findings is made of. */
#ifndef LAB_FINDING_PARTS_H
#define LAB_FINDING_PARTS_H

#include "report/of_findings.h"

typedef struct {
    Report *report;
    const Findings *findings;
    Links *links;
    FindingsView view;
} Page;

bool page_is_terminal(const Page *page);

/* Of bare numbers, with no commits or ids. */
bool findings_are_bare(const Findings *findings);

/* One span: the commit's label, as a link. */
void say_commit(const Page *page, Block *block, const Commit *commit);

/* One span: where the benchmark is defined, as a link; or nothing. */
void say_source(const Page *page, Block *block, const Series *series);

/* As ISO 8601 in UTC, or NULL. */
char *commit_date(const Commit *commit);

/* The first `view.most_rows` of an array of Finding. */
void page_add_table(const Page *page, const GPtrArray *findings);

/* One finding's plots, checks and commands. */
void page_add_details(const Page *page, const Finding *finding);

/* The JSON and CSV. */
void page_add_records(const Page *page, const GPtrArray *chosen);

#endif
