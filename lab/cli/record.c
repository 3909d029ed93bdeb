#include "cli/archive.h"
#include "history/commits.h"
#include "history/runs.h"
#include "history/sql.h"
#include "results/read.h"

#include <math.h>

Outcome command_record(Invocation *invocation, GError **error) {
    g_auto(Archive) archive = {0};
    g_autofree char *commit = NULL, *date = NULL;
    const GOptionEntry entries[] = {TEXT_OPTION("commit", &commit, "The commit that was measured", "HASH"),
                                    TEXT_OPTION("date", &date, "Its date", "ISO8601"), G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    archive_accept_options(&archive, invocation);
    if (!invocation_parse(invocation, "", error) || !(commit || lab_fail(error, "give --commit")))
        return OUTCOME_TROUBLE;
    g_autoptr(ResultSet) set = results_read_all((const char *const *)invocation->arguments + 1, error);
    if (!set || !archive_open(&archive, HISTORY_CREATE, error)) return OUTCOME_TROUBLE;
    g_autoptr(GArray) measurements = g_array_new(FALSE, FALSE, sizeof(Measurement));
    for (guint i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        Measurement measurement = {
            result->name,
            result->metric,
            result->unit,
            result->family,
            result->direction,
            {result_value(result), NAN, NAN, result->mean, result->deviation, result->count, result->noise}};
        g_array_append_val(measurements, measurement);
    }
    const Selection *given = &archive.selection;
    Run run = {{NULL, NULL, commit, "", given->machine ?: "machine", given->configuration ?: "default",
                given->branch ?: "main"},
               g_get_real_time(),
               .measurements = measurements};
    run_seal(&run, run.labels[LABEL_MACHINE]);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) when = date ? g_date_time_new_from_iso8601(date, utc) : NULL;
    sql_begin(archive.history, SQL_WRITE);
    commits_add(archive.history, &(Commit){commit, NULL, when ? g_date_time_to_unix(when) : 0}, true);
    runs_add(archive.history, &run);
    return sql_end(archive.history, error) ? OUTCOME_CLEAN : OUTCOME_TROUBLE;
}
