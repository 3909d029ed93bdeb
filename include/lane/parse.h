#ifndef LANE_PARSE_H
#define LANE_PARSE_H

#include <lane/base.h>

#endif
