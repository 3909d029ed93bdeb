#ifndef LAB_OF_HISTORY_H
#define LAB_OF_HISTORY_H

#include "history/recorder.h"
#include "report/report.h"

/* Without `every_row`, people see only the latest runs. */
Report *report_history(const Inventory *inventory, bool every_row);

Report *report_receipt(const Receipt *receipt, const Inventory *inventory);

/* Such as "Excluded 2 runs". */
Report *report_history_change(const char *verb, const char *ending, guint runs);

#endif
