/* What results must name to be understood later: the machine and the build. */
#ifndef LANELAB_FACTS_H
#define LANELAB_FACTS_H

typedef struct {
    const char *key;
    const char *value; /* NULL when unknown */
} harness_fact;

/* Ends with a null key. */
const harness_fact *harness_facts(void);

#endif
