/* The text of an issue of ours: a fingerprint, the report, the evidence, and round them whatever people have added. */
#ifndef LAB_BODY_H
#define LAB_BODY_H

#include "forge/client.h"

enum { FINGERPRINT_VERSION = 1 };

typedef struct {
    Json *fingerprint;      /* NULL if it has none */
    GString *above, *below; /* people's. What they wrote among our lines is moved below. */
    GString *evidence;
} Body;

/* Of any issue's text, which may be NULL. */
Json *body_fingerprint(const char *text);
Body body_read(const char *text);
void body_clear(Body *body);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Body, body_clear)

/* `report` is from forge_markdown, as the evidence is. */
char *body_write(Body *body, const char *report);

/* `text` with a member of its fingerprint set, and nothing else changed. */
char *body_with_note(const char *text, const char *key, const char *value);

#endif
