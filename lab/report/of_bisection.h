#ifndef LAB_OF_BISECTION_H
#define LAB_OF_BISECTION_H

#include "measure/bisect.h"
#include "report/report.h"

/* `ab_options` are the words, each after a space, that make `ab` build and run a side as the bisection did. */
Report *report_bisection(const Bisection *bisection, const char *ab_options);

#endif
