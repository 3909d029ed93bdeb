#ifndef LAB_OF_CAMPAIGN_H
#define LAB_OF_CAMPAIGN_H

#include "fuzz/casebook.h"
#include "report/report.h"

/* The casebook's last run, with its live causes. With `in_full`, each is shown as by report_miscompile. */
Report *report_campaign(const Casebook *book, guint64 seed, double seconds, bool in_full);

#endif
