/* Which axis values account for a change. */
#ifndef LAB_EXPLAIN_H
#define LAB_EXPLAIN_H

#include "compare/group.h"

/* Grows a small regression tree on the members' log ratios, and gives its nodes as an array of Group: each before its
 * own parts, and of two parts the one that moved more first. It is empty when no axis explains anything. */
GPtrArray *explain(const GPtrArray *members, double threshold);

#endif
