/* Many changes of one metric, summed up. All `members` are arrays of Change, whose ratios have a log. */
#ifndef LAB_GROUP_H
#define LAB_GROUP_H

#include "compare/factor.h"

typedef struct {
    Ratio ratio; /* the geometric mean */
    Verdict verdict;
    size_t count, verdicts[VERDICT_COUNT];
} Effect;

Effect effect_of(const GPtrArray *members, double threshold);

/* That an axis, or a pair of them, has one of these values. */
typedef struct {
    Texts axes;
    char *label;       /* such as "n=16,32" */
    GPtrArray *values; /* char; NULL stands for lacking the axis */
} Condition;

typedef struct {
    GPtrArray *conditions; /* Condition, all of which hold */
    guint depth;           /* a group is part of the nearest one before it that is less deep */
    Effect effect;
} Group;

/* It has no conditions yet. */
Group *group_new(const GPtrArray *members, double threshold, guint depth);
void group_free(Group *group);

/* Takes `label`. The caller adds the values. */
Condition *group_add_condition(Group *group, Texts axes, char *label);

/* Copies the conditions on other axes than `except`. */
void group_inherit(Group *group, const Group *parent, Texts except);

char *group_name(const Group *group);

/* An array of Group, one for each combination of values that occurs. `axes` is an array of interned names. */
GPtrArray *groups_by(const GPtrArray *members, const GPtrArray *axes, double threshold);

#endif
