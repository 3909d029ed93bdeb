/* `go test -json` wraps what `go test` prints in events, one to a line: pkg.go.dev/cmd/test2json. */
#ifndef LAB_GO_EVENTS_H
#define LAB_GO_EVENTS_H

#include "base/error.h"

/* Whether the first JSON in the text is such an event. */
bool go_events_found(const GString *text);

/* What the events hold. Each line keeps the number of the event that ends it, and other lines stay as they are. */
GString *go_events_unwrap(const char *source, const GString *text, GError **error);

#endif
