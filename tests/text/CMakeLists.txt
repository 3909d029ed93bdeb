# These need libc alone, so they cross-build and run under qemu-user.
add_library(text_testing STATIC testing.c)
target_compile_definitions(text_testing PUBLIC _GNU_SOURCE)
target_include_directories(text_testing PUBLIC .)
target_link_libraries(text_testing PUBLIC lane_internals m)

# Links `program` to the objects of one half (format or parse), so that it need not wait for the array kernels.
function(link_text_half program half)
  foreach(folder text/${half} text dispatch)
    get_property(objects DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${folder} PROPERTY BUILDSYSTEM_TARGETS)
    target_link_libraries(${program} PRIVATE ${objects})
  endforeach()
  target_link_libraries(${program} PRIVATE text_testing)
endfunction()

# A test called <half>_<part> for each part of the program test_<half>.
function(add_text_tests half)
  if(CMAKE_CROSSCOMPILING OR LANE_SANITIZE)
    set(depth --quick)
  endif()
  foreach(part IN LISTS ARGN)
    add_test(NAME ${half}_${part} COMMAND test_${half} ${part} ${depth} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${half}_${part} PROPERTIES LABELS text SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endfunction()

add_subdirectory(format)
add_subdirectory(parse)
