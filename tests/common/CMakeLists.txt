# What liblane's tests share. They need libc alone, so that they cross-build and run under qemu-user and Wine.
add_library(test_system STATIC system_${LANE_SYSTEM}.c)
target_compile_definitions(test_system PUBLIC _GNU_SOURCE)
target_include_directories(test_system PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(test_system PUBLIC lane_internals m)
if(WIN32)
  target_sources(test_system PRIVATE mingw.c mingw_strtod.c)
  target_compile_options(test_system PRIVATE -fno-builtin)
  target_compile_options(test_system INTERFACE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/mingw.h")
endif()

add_library(test_runner STATIC runner.c)
target_link_libraries(test_runner PUBLIC test_system)

# For tests that change the rounding mode. On Arm, clang 14 ignores the option, with a warning.
add_library(any_rounding INTERFACE)
target_compile_options(any_rounding INTERFACE -frounding-math $<$<C_COMPILER_ID:Clang>:-Wno-unsupported-floating-point-opt>)

if(CMAKE_CROSSCOMPILING OR LANE_SANITIZE)
  set(slowed ON)
endif()
option(LANE_QUICK_TESTS "Take a sample of liblane's test cases, as suits an emulator or a sanitizer" ${slowed})

# Links `program` to the objects of some folders of lib/, so that it need not wait for the array kernels.
function(link_lane_folders program)
  foreach(folder IN LISTS ARGN ITEMS dispatch)
    get_property(objects DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${folder} PROPERTY BUILDSYSTEM_TARGETS)
    target_link_libraries(${program} PRIVATE ${objects} lane_internals m)
  endforeach()
endfunction()

# A test called <family>_<part> for each part of the program test_<family>.
function(add_part_tests family label)
  foreach(part IN LISTS ARGN)
    add_test(NAME ${family}_${part} COMMAND test_${family} ${part} $<$<BOOL:${LANE_QUICK_TESTS}>:--quick> COMMAND_EXPAND_LISTS)
    set_tests_properties(${family}_${part} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endfunction()
