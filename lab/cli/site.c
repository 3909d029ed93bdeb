#include "report/site/site.h"

#include "base/text.h"
#include "cli/watching.h"

static const char description[] =
    "The dashboard shows open findings first, each benchmark's history, and a page for each commit. It opens from a\n"
    "file or from any static host, and loads nothing from elsewhere. It is DIR/index.html and DIR/lanelab-files;\n"
    "run this again to bring it up to date. Other files in DIR are left alone.\n\n"
    "  lanelab site public\n"
    "  lanelab site public --branch main --title 'Parser benchmarks'\n";

Outcome command_site(Invocation *invocation, GError **error) {
    g_auto(Watching) watching = {0};
    g_autofree char *title = NULL;
    const GOptionEntry entries[] = {TEXT_OPTION("title", &title, "The dashboard's name (the repository's)", "TEXT"),
                                    G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    watching_accept_detection(&watching, invocation);
    if (!invocation_parse(invocation, description, error) || !watching_check(&watching, error) ||
        !watching_detect(&watching, invocation->progress, error))
        return OUTCOME_TROUBLE;

    const Findings *findings = watching.findings;
    const Settings *settings = watching.archive.settings;
    const char *folder = invocation->arguments[1];
    g_autoptr(Links) links = links_new(findings->timeline, settings);
    if (!title) title = g_path_get_basename(links_repository(links) ?: settings->root);
    if (!site_write(folder, title, findings, links, error)) return OUTCOME_TROUBLE;

    guint open = findings_count_open(findings->findings);
    g_autofree char *page = g_build_filename(folder, "index.html", NULL), *shown = text_printable(page, false);
    progress_clear(invocation->progress);
    printf("Wrote %s, with %u open regression%s. Open it in a browser, or publish its folder.\n", shown, open,
           text_plural(open));
    return OUTCOME_CLEAN;
}
