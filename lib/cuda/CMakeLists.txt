# Host sanitizers see nothing in a kernel. The test shim runs the same source under them.
if(NOT LANE_CUDA OR LANE_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "liblane_cuda is not built: nvcc was not found")
  return()
endif()

include(Nvcc.cmake)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(STATUS "liblane_cuda is not built: it needs CUDA 12 or later, not ${CMAKE_CUDA_COMPILER_VERSION}")
  return()
endif()

# Shared, with the CUDA runtime inside, so that its users need a driver and no toolkit.
add_library(lane_cuda SHARED scan.cu select.cu setup.cu)
add_library(lane::cuda ALIAS lane_cuda)
set_target_properties(lane_cuda PROPERTIES
  EXPORT_NAME cuda VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  CUDA_RUNTIME_LIBRARY Static CUDA_VISIBILITY_PRESET hidden)
target_include_directories(lane_cuda
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE nvidia)
target_link_options(lane_cuda PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS lane_cuda EXPORT lane)
