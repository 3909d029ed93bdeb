# These need libc alone, so they cross-build and run under qemu-user.
set(tracer ${PROJECT_SOURCE_DIR}/examples/raytracer)
add_executable(test_raytracer twins.c)
target_include_directories(test_raytracer PRIVATE ${tracer})
target_link_libraries(test_raytracer PRIVATE m)

# Each tracer goes into the one test under a name of its own.
function(add_tracer name source)
  add_library(tracer_${name} OBJECT ${tracer}/${source})
  target_compile_definitions(tracer_${name} PRIVATE trace_image=trace_${name})
  target_compile_options(tracer_${name} PRIVATE ${ARGN})
  target_link_libraries(test_raytracer PRIVATE tracer_${name})
  add_test(NAME raytracer.${name} COMMAND test_raytracer ${name})
  set_tests_properties(raytracer.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_tracer(scalar scalar.c)
add_tracer(baseline packets.c)
if(LANE_BUILDS_X86)
  add_tracer(avx2 packets.c -mavx2)
  add_tracer(avx512 packets.c -mavx512f)
endif()

# The tutorial builds these itself. This target holds them to the project's warnings and lints.
add_library(tracer_programs OBJECT ${tracer}/bench.c ${tracer}/draw.c)
target_link_libraries(tracer_programs PRIVATE lane_bench)
