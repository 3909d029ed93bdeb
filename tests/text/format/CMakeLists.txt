set(checks checks.c fuzz_target.c oracle.c types.c)
add_executable(test_format ${checks} known_answers.c main.c properties.c tables.c)
link_text_half(test_format format)
add_text_tests(format
  known_answers arguments integers shortest every_exponent options capacities fuzz_target powers exact)
