#include "forge/bot/run_links.h"

#include <string.h>

char *page_of_run(Forge *forge, const char *run) {
    const char *number = g_getenv("GITHUB_RUN_NUMBER");
    if (!run || !number || forge_address(forge)->kind != FORGE_GITEA) return g_strdup(run);
    g_autoptr(Json) server = forge_get(forge, NULL, "/version");
    g_autofree char *runs = g_path_get_dirname(run);
    bool is_old = g_regex_match_simple("^1\\.(19|2[0-5])\\.", member_text(server, "version") ?: "", G_REGEX_RAW, 0);
    return is_old ? g_strconcat(runs, "/", number, NULL) : g_strdup(run);
}

GHashTable *artifacts_of_run(Forge *forge, const Request *request, const char *run) {
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *number = run ? strrchr(run, '/') : NULL;
    if (!number || forge_address(forge)->kind != FORGE_GITHUB) return found;
    g_autofree char *id = g_uri_escape_string(number + 1, NULL, FALSE);
    g_autoptr(Json) answer = forge_get(forge, NULL, "actions/runs/%s/artifacts?per_page=100", id);
    for (guint i = 0; i < request->order->targets->len; i++) {
        const char *target = request->order->targets->pdata[i];
        g_autofree char *name = g_strconcat("lanelab-", target, NULL);
        FOR_EACH_ITEM(artifact, member(answer, "artifacts")) {
            if (member_is(artifact, "name", name))
                g_hash_table_insert(
                    found, g_strdup(target),
                    g_strdup_printf("%s/artifacts/%" G_GINT64_FORMAT, run, member_whole(artifact, "id")));
        }
    }
    return found;
}
