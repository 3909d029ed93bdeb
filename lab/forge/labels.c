#include "forge/labels.h"

#include "results/records.h"

#include <string.h>

typedef struct {
    const char *name;
    Json *found;
} Search;

static Visit look_at(Json *label, void *data, GError **error G_GNUC_UNUSED) {
    Search *search = data;
    if (g_ascii_strcasecmp(member_text(label, "name") ?: "", search->name) != 0) return VISIT_NEXT;
    search->found = json_object_get(label);
    return VISIT_DONE;
}

/* On Gitea, an organisation's labels serve all its repositories. A person has no such list. */
static bool find(Forge *forge, void *name, Json **found, GError **error) {
    const ForgeAddress *address = forge_address(forge);
    Search search = {name, NULL};
    if (!forge_list(forge, "labels", look_at, &search, error)) return false;
    g_autofree char *shared = g_strdup_printf("/orgs/%.*s/labels", (int)strcspn(address->name, "/"), address->name);
    if (!search.found && address->kind == FORGE_GITEA) forge_list(forge, shared, look_at, &search, NULL);
    *found = search.found;
    return true;
}

static Json *provide(Forge *forge, char *name, GError **error) {
    Json *label = NULL;
    if (!find(forge, name, &label, error) || label) return label;
    g_autoptr(Json) request = json_of_text("name", name);
    record_text(request, "color", "ededed");
    g_autoptr(GError) refusal = NULL;
    label = forge_post(forge, "labels", request, find, name, &refusal);
    /* Another run may have made it meanwhile. */
    if (g_error_matches(refusal, FORGE_ERROR, 422) && !find(forge, name, &label, error)) return NULL;
    if (!label) g_propagate_error(error, g_steal_pointer(&refusal));
    return label;
}

Json *labels_provide(Forge *forge, const GPtrArray *names, Progress *progress, GError **error) {
    g_autoptr(Json) list = json_object_new_array();
    const char *key = forge_address(forge)->kind == FORGE_GITEA ? "id" : "name";
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GError) trouble = NULL;
        g_autoptr(Json) label = provide(forge, names->pdata[i], &trouble);
        if (label) {
            json_object_array_add(list, json_object_get(member(label, key)));
        } else if (trouble->domain == FORGE_ERROR) {
            g_prefix_error(&trouble, "going without the label \"%s\": ", (char *)names->pdata[i]);
            progress_warn(progress, trouble->message);
        } else {
            g_propagate_error(error, g_steal_pointer(&trouble));
            return NULL;
        }
    }
    return g_steal_pointer(&list);
}
