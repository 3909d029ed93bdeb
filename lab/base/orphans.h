/* Descendants whose parents have ended. They come back to us, or to the warden if we are killed. */
#ifndef LAB_ORPHANS_H
#define LAB_ORPHANS_H

#include <glib.h>

typedef struct Orphanage Orphanage;

Orphanage *orphans_adopt(void);

/* Ends what is left of a session whose leader this thread started, such as ninja's jobs, which each have a process
 * group. A daemon has left the session, and may serve later launches; it is only reaped, if it has ended. */
void orphans_end_session(GPid session);

/* Ends every orphan adopted since, and frees `orphanage`. */
void orphans_end(Orphanage *orphanage);

#endif
