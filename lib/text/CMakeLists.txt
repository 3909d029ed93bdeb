lane_add_sources(digits.c exact.c powers.c)

add_subdirectory(format)
add_subdirectory(parse)
