/* Which of a header's commands may run unasked. A case can come from anyone, and a compiler's flags can load plugins,
   run programs and overwrite files. */
#ifndef LAB_FUZZ_TRUST_H
#define LAB_FUZZ_TRUST_H

/* Each gives the first word that is not known to be harmless, or NULL. */
const char *trust_doubt_compiler(char *const *argv);
const char *trust_doubt_runner(char *const *argv);

#endif
