/* Numbers and units as result files spell them. */
#ifndef LAB_QUANTITY_H
#define LAB_QUANTITY_H

#include "results/results.h"

typedef enum { UNIT_OTHER, UNIT_TIME, UNIT_OPERATION_RATE, UNIT_SIZE, UNIT_BYTE_RATE, UNIT_RATE } UnitKind;

typedef struct {
    UnitKind kind;
    const char *name; /* once converted: "ns", "B", "B/s", or the text that was parsed; "" for a bare count */
    double scale;
    Direction direction;
} Unit;

#define NANOSECONDS ((Unit){UNIT_TIME, "ns", 1, BETTER_LOWER})
#define SECONDS ((Unit){UNIT_TIME, "ns", 1e9, BETTER_LOWER})
#define BYTES ((Unit){UNIT_SIZE, "B", 1, BETTER_LOWER})
#define BYTES_PER_SECOND ((Unit){UNIT_BYTE_RATE, "B/s", 1, BETTER_HIGHER})
#define PER_SECOND ((Unit){UNIT_RATE, "/s", 1, BETTER_HIGHER})
#define COST ((Unit){UNIT_OTHER, "", 1, BETTER_LOWER})

/* Any text is a unit, if only one of UNIT_OTHER. The unit may point into `text`. */
Unit unit_parse(const char *text);

/* For a figure that is not its benchmark's time, where operations a second stay what they are. */
Unit unit_parse_other(const char *text);

/* For a figure that has a name, such as "cache-misses", and no unit. */
Unit unit_of_counter(const char *name);

/* Operations a second become nanoseconds an operation. */
double unit_convert(Unit unit, double value);

/* The metric of a figure that has only its unit to go by. */
const char *unit_metric(Unit unit);

/* The number that `text` starts with, as a program prints it, or NaN. `*rest` is what follows. */
double number_read(const char *text, const char **rest);

/* The same for a whole text. */
double number_whole(const char *text);

/* A number as people write it, with groups of digits and either decimal mark. */
typedef struct {
    double value;     /* NaN for no number. If it is ambiguous, the mark is taken for a decimal one. */
    char ambiguous;   /* the mark in 1,234 or 1.234; otherwise 0 */
    char decimal;     /* the decimal mark that it proves its writer to use, or 0 */
    const char *rest; /* what follows, less spaces */
} Numeral;

Numeral numeral_read(const char *text);
double numeral_value(Numeral numeral, char decimal_mark);

#endif
