#ifndef LAB_OF_DOCKET_H
#define LAB_OF_DOCKET_H

#include "forge/docket.h"

/* What became of each filing. With a NULL `address` nothing was posted, and the report takes over the bodies of the
 * issues that would be. */
Report *report_docket(GPtrArray *docket, const ForgeAddress *address);

#endif
