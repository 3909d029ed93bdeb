#include "report/site/site.h"

#include "report/site/catalogue.h"

static const char page_template[] = {
#include "index.html.inc"
};
static const char dashboard_script[] = {
#include "dashboard.js.inc"
};
static const char dashboard_style[] = {
#include "dashboard.css.inc"
};
static const char uplot_script[] = {
#include "uplot.js.inc"
};
static const char uplot_style[] = {
#include "uplot.css.inc"
};
static const char uplot_licence[] = {
#include "uplot-licence.txt.inc"
};

/* Writes a file, and puts its address where the page has {{name}}. */
static bool attach(SiteFolder *folder, GString *page, const char *name, const char *text, GError **error) {
    g_autofree char *address = site_folder_add(folder, name, text, error), *slot = g_strdup_printf("{{%s}}", name);
    if (address) g_string_replace(page, slot, address, 0);
    return address;
}

bool site_write(const char *path, const char *title, const Findings *findings, Links *links, GError **error) {
    g_autoptr(SiteFolder) folder = site_folder_open(path, error);
    g_autofree char *catalogue = folder ? catalogue_build(folder, title, findings, links, error) : NULL;
    g_autoptr(GString) page = g_string_new(page_template);
    return catalogue && attach(folder, page, "catalogue.js", catalogue, error) &&
           attach(folder, page, "dashboard.js", dashboard_script, error) &&
           attach(folder, page, "dashboard.css", dashboard_style, error) &&
           attach(folder, page, "uplot.js", uplot_script, error) &&
           attach(folder, page, "uplot.css", uplot_style, error) &&
           attach(folder, page, "uplot-licence.txt", uplot_licence, error) &&
           site_folder_publish(folder, page->str, error);
}
