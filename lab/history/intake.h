/* From what `show` reads to a recorder's runs: one for each file, and for a data.js one for each of its own. */
#ifndef LAB_INTAKE_H
#define LAB_INTAKE_H

#include "history/recorder.h"

/* Files, folders, or "-" for stdin. `paths` ends with NULL. */
bool intake_paths(Recorder *recorder, const char *const *paths, GError **error);

/* `source` names the text in errors. */
bool intake_text(Recorder *recorder, const char *source, const GString *text, GError **error);

#endif
