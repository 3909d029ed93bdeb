/* What a comment asks for: /lanelab -commit A vs B -profiler --envvars K:V -TARGET, and perhaps a fenced benchmark. */
#ifndef LAB_BOT_ORDER_H
#define LAB_BOT_ORDER_H

#include "base/error.h"

/* Nothing here has been checked against the settings or the repository. */
typedef struct {
    char *line;           /* the command, tidied */
    char *before, *after; /* as typed; NULL where the comment names none */
    bool profiles, wants_help;
    GPtrArray *variables; /* "KEY=VALUE" */
    GPtrArray *filters, *functions, *targets;
    char *benchmark; /* its source, or NULL */
    bool benchmark_is_cxx;
} Order;

void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* Whether a line starts with the command, outside quotations, code and hidden text. Never for one of ours. */
bool order_is_in(const char *comment);

Order *order_parse(const char *comment, GError **error);

/* Whether it is fit for a file's name and a job's. */
bool is_target_name(const char *name);

extern const char order_usage[];

#endif
