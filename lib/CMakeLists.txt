# liblane, shared and static. The subfolders add their objects to both (cmake/Kernels.cmake).
add_library(lane SHARED)
add_library(lane_static STATIC)
add_library(lane::lane ALIAS lane)
add_library(lane::lane_static ALIAS lane_static)
set_target_properties(lane PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# Calls within the library need no slot for the loader to fill.
target_link_options(lane PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
set_target_properties(lane_static PROPERTIES OUTPUT_NAME lane)
foreach(library lane lane_static)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PUBLIC Threads::Threads m)
endforeach()
install(TARGETS lane lane_static EXPORT lane)

include(${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake)
add_subdirectory(dispatch)
if(LANE_ARRAYS)
  add_subdirectory(array)
  add_subdirectory(scan)
endif()
add_subdirectory(text)
