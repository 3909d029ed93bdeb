add_library(bench_turns OBJECT turns.c)
target_include_directories(bench_turns PUBLIC .)
