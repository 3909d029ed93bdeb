#include "testing.h"
#include "tests.h"

#define PART(name, repeat)                                                                                             \
    { #name, test_##name, repeat }

static const test_part parts[] = {
    PART(known_numbers, ON_EACH_ISA), PART(known_columns, ON_EACH_ISA),  PART(bad_arguments, ONCE),
    PART(short_texts, ON_EACH_ISA),   PART(random_numbers, ON_EACH_ISA), PART(halfway_points, ON_EACH_ISA),
    PART(huge_numbers, ONCE),         PART(short_columns, ON_EACH_ISA),  PART(random_columns, ON_EACH_ISA),
    PART(block_edges, ON_EACH_ISA),   PART(rounding_modes, ON_EACH_ISA), PART(public_data, ON_EACH_ISA)};

int main(int argc, char **argv) { return run_test_part(argc, argv, parts, COUNT(parts)); }
