find_package(PkgConfig REQUIRED)
pkg_check_modules(LAB_LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.70 json-c)
find_library(CSV_LIBRARY csv REQUIRED)

# Everything but the command line, for the tests to link too.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
add_library(lab STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(lab PUBLIC . ${PROJECT_SOURCE_DIR})
target_compile_definitions(lab PUBLIC _GNU_SOURCE
  PRIVATE LAB_INCLUDE_DIRECTORY="${CMAKE_INSTALL_INCLUDEDIR}" LAB_LIBRARY_DIRECTORY="${CMAKE_INSTALL_LIBDIR}")
target_link_libraries(lab PUBLIC PkgConfig::LAB_LIBRARIES ${CSV_LIBRARY} m)

# Each embedded file becomes the initialiser of a string.
foreach(name probe.c starter.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/embedded/${name})
  file(READ cli/embedded/${name} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes}0\n")
endforeach()

file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
add_executable(lanelab ${commands})
target_include_directories(lanelab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_compile_definitions(lanelab PRIVATE LAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(lanelab PRIVATE lab)
add_dependencies(lanelab lane_static lane_bench)
install(TARGETS lanelab)
