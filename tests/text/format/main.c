#include "parts.h"
#include "testing.h"

int main(int argc, char **argv) {
    /* Most parts go through the instruction sets themselves, so that the oracle runs once. */
    static const test_part parts[] = {
        {"known_answers", test_known_answers, ON_EACH_ISA},
        {"arguments", test_arguments, ON_EACH_ISA},
        {"integers", test_integers, ONCE},
        {"shortest", test_shortest, ONCE},
        {"whole_floats", test_whole_floats, ONCE},
        {"every_exponent", test_every_exponent, ONCE},
        {"options", test_options, ONCE},
        {"capacities", test_capacities, ON_EACH_ISA},
        {"fuzz_target", test_fuzz_target, ONCE},
        {"powers", test_powers, ONCE},
        {"exact", test_exact, ONCE},
    };
    return run_test_part(argc, argv, parts, COUNT(parts));
}
