#include "forge/confirm.h"

#include "base/order.h"
#include "base/signals.h"
#include "forge/finding_tickets.h"
#include "history/runs.h"

/* The largest findings of a ticket speak for the rest. Failures do not use up the cap, but are bounded too. */
enum { MOST_MEASURED = 20, ATTEMPTS_A_SLOT = 3 };

/* Of one ticket. */
typedef struct {
    Report *evidence;
    char *obstacle;
} Hearing;

struct Confirmation {
    GPtrArray *hearings;
    GHashTable *by_finding; /* to its Hearing */
    bool had_trouble;
};

static void hearing_free(gpointer data) {
    Hearing *hearing = data;
    g_clear_pointer(&hearing->evidence, report_free);
    g_free(hearing->obstacle);
    g_free(hearing);
}

void confirmation_free(Confirmation *confirmation) {
    g_ptr_array_unref(confirmation->hearings);
    g_hash_table_unref(confirmation->by_finding);
    g_free(confirmation);
}

bool confirmation_check(const Confirmation *confirmation, GError **error) {
    return !confirmation->had_trouble ||
           lab_fail(
               error,
               "what could not be measured again was held back; `lanelab triage` can mark it as confirmed or noise");
}

static int largest_first(gconstpointer left, gconstpointer right) {
    double a = finding_size(*(Finding *const *)left), b = finding_size(*(Finding *const *)right);
    return ORDER(b, a);
}

static bool is_unmarked(const Finding *finding) {
    return finding->status == STATUS_NEW || finding->status == STATUS_MACHINE;
}

static GPtrArray *findings_to_measure(const FindingGroup *group, bool wants_evidence) {
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < group->findings->len; i++) {
        Finding *finding = group->findings->pdata[i];
        if (is_unmarked(finding) || (finding->status == STATUS_CONFIRMED && wants_evidence))
            g_ptr_array_add(chosen, finding);
    }
    g_ptr_array_sort(chosen, largest_first);
    return chosen;
}

static bool has_status(const FindingGroup *group, Status status) {
    for (guint i = 0; i < group->findings->len; i++)
        if (((const Finding *)group->findings->pdata[i])->status == status) return true;
    return false;
}

static Recheck recheck_of(const GPtrArray *findings, bool wants_evidence) {
    GArray *claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    const Finding *largest = findings->pdata[0];
    const Commit *base = largest->base, *first = largest->first;
    for (guint i = 0; i < MIN(findings->len, MOST_MEASURED); i++) {
        const Finding *finding = findings->pdata[i];
        Claim claim = {
            .name = finding->series->name, .metric = finding->series->metric, .ratio = finding_ratio(finding)};
        g_array_append_val(claims, claim);
        base = MIN(base, finding->base);
        first = MAX(first, finding->first);
    }
    return (Recheck){
        .base = base->hash ?: "", .first = first->hash ?: "", .claims = claims, .wants_evidence = wants_evidence};
}

static void recheck_clear(Recheck *recheck) {
    g_array_unref(recheck->claims);
    context_clear(&recheck->context);
    g_clear_pointer(&recheck->evidence, report_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recheck, recheck_clear)

/* What another processor or compiler does not show may still be real. A paired history changes machines by design. */
static char *describe_mismatch(const Track *track, const Context *here) {
    static const Fact facts[] = {FACT_COMPILER, FACT_FLAGS, FACT_ENVIRONMENT, FACT_CPU, FACT_ISA};
    for (size_t i = 0; i < G_N_ELEMENTS(facts) && !(track->paired && facts[i] == FACT_CPU); i++) {
        const char *there = track->context.facts[facts[i]], *ours = here->facts[facts[i]];
        if (facts[i] == FACT_ENVIRONMENT) ours = label_concealed(ours);
        if (there && ours && !g_str_equal(there, ours))
            return g_strdup_printf("not reproduced with %s, but it was found with %s; confirm it there, and pick this "
                                   "machine's findings with --machine and --config",
                                   ours, there);
    }
    return NULL;
}

static bool mark(History *history, GPtrArray *findings, ClaimOutcome outcome, const char *words, GError **error) {
    Status status = outcome == CLAIM_HOLDS ? STATUS_CONFIRMED : STATUS_NOISE;
    g_autofree char *note = g_strconcat(outcome == CLAIM_HOLDS ? "reproduced: " : "did not reproduce: ", words, NULL);
    if (history && findings->len && !watch_mark_all(history, findings, status, note, error)) return false;
    for (guint i = 0; i < findings->len; i++) finding_take_mark(findings->pdata[i], status, note);
    return true;
}

/* Those beyond the claims stand or fall with them. */
static bool take_outcomes(History *history, const GPtrArray *findings, const GArray *claims, bool can_refute,
                          GError **error) {
    ClaimOutcome of_rest = CLAIM_FAILS;
    g_autoptr(GPtrArray) rest = g_ptr_array_new(), one = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++) {
        const Claim *claim = i < claims->len ? &g_array_index(claims, Claim, i) : NULL;
        g_ptr_array_set_size(one, 0);
        if (is_unmarked(findings->pdata[i])) g_ptr_array_add(claim ? one : rest, findings->pdata[i]);
        if (!claim || claim->outcome == CLAIM_UNMEASURED || (claim->outcome == CLAIM_FAILS && !can_refute)) continue;
        if (claim->outcome == CLAIM_HOLDS) of_rest = CLAIM_HOLDS;
        if (!mark(history, one, claim->outcome, claim->words, error)) return false;
    }
    return (of_rest == CLAIM_FAILS && !can_refute) ||
           mark(history, rest, of_rest, "judged by the largest changes at its commit", error);
}

/* `settled` is cleared if measuring told nothing. A finding that a person has confirmed never waits. */
static bool hear(Confirmation *confirmation, const Bench *bench, History *history, const Ticket *ticket,
                 bool wants_evidence, bool *settled, GError **error) {
    const FindingGroup *group = ticket_findings(ticket);
    Hearing *hearing = g_new0(Hearing, 1);
    g_ptr_array_add(confirmation->hearings, hearing);
    for (guint i = 0; i < group->findings->len; i++)
        g_hash_table_insert(confirmation->by_finding, group->findings->pdata[i], hearing);
    g_autoptr(GPtrArray) findings = findings_to_measure(group, wants_evidence);
    if (findings->len == 0) return true;

    progress_step(bench->plan->progress, "confirming %s", ticket->title);
    g_auto(Recheck) recheck = recheck_of(findings, wants_evidence);
    g_autoptr(GError) trouble = NULL;
    bool measured = recheck_run(&recheck, bench, &trouble);
    g_autofree char *mismatch = describe_mismatch(group->track, &recheck.context);
    if (!signals_carry_on(error) || (measured && !take_outcomes(history, findings, recheck.claims, !mismatch, error)))
        return false;
    if (trouble) progress_warn(bench->plan->progress, trouble->message);
    hearing->evidence = g_steal_pointer(&recheck.evidence);
    if (has_status(group, STATUS_CONFIRMED)) return true;
    *settled &= measured && !mismatch;
    if (!has_status(group, STATUS_NEW)) return true;
    confirmation->had_trouble |= !mismatch;
    hearing->obstacle = mismatch ? g_steal_pointer(&mismatch)
                                 : g_strdup_printf("could not be measured again: %s",
                                                   trouble ? trouble->message : "ab does not measure all its metrics");
    return true;
}

Confirmation *confirm_docket(const GPtrArray *docket, guint cap, const Bench *bench, History *history, GError **error) {
    g_autoptr(Confirmation) confirmation = g_new(Confirmation, 1);
    *confirmation = (Confirmation){g_ptr_array_new_with_free_func(hearing_free), g_hash_table_new(NULL, NULL), false};
    for (guint i = 0, slots = 0, attempts = 0; i < docket->len; i++) {
        const Filing *filing = docket->pdata[i];
        bool is_new = filing->action == ACTION_OPEN || filing->action == ACTION_OVER_CAP, settled = true;
        if (is_new ? slots >= cap || attempts++ / ATTEMPTS_A_SLOT >= cap : filing->action != ACTION_UPDATE) continue;
        bool wants_evidence = is_new || !member_is_true(filing->issue->fingerprint, "evidence");
        for (guint j = 0; j < filing->tickets->len; j++) {
            const Ticket *ticket = filing->tickets->pdata[j];
            if (!ticket->dismissal && !hear(confirmation, bench, history, ticket, wants_evidence, &settled, error))
                return NULL;
        }
        slots += is_new && settled;
    }
    return g_steal_pointer(&confirmation);
}

void confirmation_apply(Confirmation *confirmation, GPtrArray *tickets) {
    for (guint i = 0; i < tickets->len; i++) {
        Ticket *ticket = tickets->pdata[i];
        const GPtrArray *findings = ticket_findings(ticket)->findings;
        Hearing *hearing = NULL;
        for (guint j = 0; j < findings->len && !hearing; j++)
            hearing = g_hash_table_lookup(confirmation->by_finding, findings->pdata[j]);
        if (ticket->dismissal) continue;
        ticket->obstacle = g_strdup(hearing ? hearing->obstacle : "over the cap, and so not measured again yet");
        if (hearing) ticket->evidence = g_steal_pointer(&hearing->evidence);
    }
}
