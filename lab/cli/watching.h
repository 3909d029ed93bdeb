/* What `detect` and `triage` share: the options of detection, and the report of its findings. */
#ifndef LAB_WATCHING_H
#define LAB_WATCHING_H

#include "cli/archive.h"
#include "cli/destination.h"
#include "results/finding.h"

typedef struct {
    Archive archive;
    Destination destination;
    char *rule, *threshold;
    gboolean all, explain;

    StepOptions options; /* set by watching_check */
    Findings *findings;
} Watching;

void watching_accept_options(Watching *watching, Invocation *invocation);

/* Those of them that are not about a report. */
void watching_accept_detection(Watching *watching, Invocation *invocation);

void watching_clear(Watching *watching);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watching, watching_clear)

bool watching_check(Watching *watching, GError **error);

/* Opens the history, and sets `findings`. It is an error to select nothing. */
bool watching_detect(Watching *watching, Progress *progress, GError **error);

typedef bool FindingTest(const Finding *finding);

/* The findings that pass `test`, or all of them under --all. */
GPtrArray *watching_choose(const Watching *watching, FindingTest *test);

typedef struct {
    const GPtrArray *for_people, *for_programs; /* Finding */
    bool is_selection;                          /* this and the headline are as in FindingsView */
    bool is_brief;                              /* explains nothing unless asked to */
    const char *headline;
} Choice;

bool watching_report(const Watching *watching, Choice choice, Progress *progress, GError **error);

/* Prints the warnings of its findings, as watching_detect does. */
void watching_warn(const Watching *watching, Progress *progress);

#endif
