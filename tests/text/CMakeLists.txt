add_library(text_testing STATIC testing.c)
target_include_directories(text_testing PUBLIC .)
target_link_libraries(text_testing PUBLIC test_runner)

add_subdirectory(format)
add_subdirectory(parse)
