#ifndef LANE_FORMAT_H
#define LANE_FORMAT_H

#include <lane/base.h>

#endif
