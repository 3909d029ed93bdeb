# Headers, pkg-config files and the CMake package. Each goes into the build tree as well, so that lanelab can hand
# them to a side's build without being installed. Paths are relative, so an installed tree can move.
include(CMakePackageConfigHelpers)

install(DIRECTORY include/ TYPE INCLUDE)
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT IS_ABSOLUTE ${CMAKE_INSTALL_INCLUDEDIR})
  cmake_path(GET CMAKE_INSTALL_INCLUDEDIR PARENT_PATH parent)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_INCLUDEDIR} SYMBOLIC)
endif()

function(lane_add_pkg_config name description libraries private_libraries)
  file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(path ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/pkgconfig/${name}.pc)
  configure_file(cmake/library.pc.in ${path} @ONLY)
  install(FILES ${path} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
lane_add_pkg_config(lane "Vector primitives" "-Wl,-rpath,\${libdir} -llane" "-lm -pthread")
lane_add_pkg_config(lanelab-bench "The lanelab benchmark harness" "-llanelab-bench -lm" "")

set(package ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/lane)
configure_file(cmake/lane-config.cmake ${package}/lane-config.cmake COPYONLY)
write_basic_package_version_file(${package}/lane-config-version.cmake COMPATIBILITY SameMajorVersion)
export(EXPORT lane NAMESPACE lane:: FILE ${package}/lane-targets.cmake)
install(EXPORT lane NAMESPACE lane:: FILE lane-targets.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/lane)
install(FILES ${package}/lane-config.cmake ${package}/lane-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/lane)

if(LANE_LAB AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT lanelab.1 COMMAND lanelab --manual > lanelab.1 DEPENDS lanelab VERBATIM)
  add_custom_target(manual ALL DEPENDS lanelab.1)
  install(FILES ${PROJECT_BINARY_DIR}/lanelab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(LANE_LAB)
  install(FILES lab/cli/shells/lanelab.bash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME lanelab)
  install(FILES lab/cli/shells/_lanelab DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC)
  include(${CMAKE_CURRENT_LIST_DIR}/packages/Packages.cmake)
elseif(NOT LANE_INSTALL)
  # The project that fetched us then builds only what it links, and installs nothing of ours.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)
endif()
