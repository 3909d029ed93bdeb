lane_add_sources(exact.c powers.c)

add_subdirectory(format)
add_subdirectory(parse)
