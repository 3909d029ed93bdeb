# The targets `package` (a .deb, or a tarball of the installed tree) and `package_source`.

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The lanelab authors" CACHE STRING "The maintainer of a .deb, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "benchmark comparison tool, and library of vector primitives")
set(CPACK_STRIP_FILES ON)
# With no component named, CPack would overwrite the manifest that `sudo cmake --install` left, or fail to.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Stage.cmake)
set(CPACK_LANE_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_LANE_LIBDIR ${CMAKE_INSTALL_LIBDIR})

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION})
set(CPACK_SOURCE_INSTALLED_DIRECTORIES "") # Stage.cmake asks git

if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  set(CPACK_GENERATOR DEB)
else()
  set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
lanelab says whether a change made C or C++ code slower or wrong, and where.
It pairs, compares, profiles and bisects benchmarks, watches their history,
and fuzzes compilers.

liblane has array maths, number formatting and parsing, and scan and select.
Its headers and libraries are included, as is the benchmark harness.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(LANE_LAB)
  # Comparing two .c files needs a compiler and nothing else.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | clang, libc6-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "binutils, ca-certificates, git, linux-perf, pkgconf")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, bubblewrap, cmake, g++, libbenchmark-dev, slurm-client, valgrind")
endif()

include(CPack)
