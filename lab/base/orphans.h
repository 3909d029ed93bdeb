/* A descendant that starts a session of its own escapes process_free. It comes back to us as an orphan. */
#ifndef LAB_ORPHANS_H
#define LAB_ORPHANS_H

typedef struct Orphanage Orphanage;

Orphanage *orphans_adopt(void);

/* Ends every orphan adopted since, and frees `orphanage`. */
void orphans_end(Orphanage *orphanage);

#endif
