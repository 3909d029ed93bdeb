if(NOT TARGET lane_cuda)
  return()
endif()
enable_language(CXX)
set(CMAKE_CXX_EXTENSIONS OFF) # so that the standard is named, and clang-tidy sees it
include(${PROJECT_SOURCE_DIR}/lib/cuda/Nvcc.cmake)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  message(STATUS "bench_cuda is not built: it needs the CUB of CUDA 13 or later")
  return()
endif()

add_executable(bench_cuda
  grid.cpp operations.cpp rig.cu states.cu cub_partition.cu cub_runs.cu cub_scan.cu cub_select.cu)
target_include_directories(bench_cuda PRIVATE ${PROJECT_SOURCE_DIR}/lib/cuda ${PROJECT_SOURCE_DIR}/lib/cuda/nvidia)
target_link_libraries(bench_cuda PRIVATE lane::cuda lane::bench)

# CUB is slow to compile, and is tuned for each architecture, so it is built for one.
if("${CMAKE_CUDA_ARCHITECTURES}" STREQUAL "${lane_default_architectures}")
  set(architecture 90)
  if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]+")
    set(architecture ${CMAKE_MATCH_0})
  endif()
  set_target_properties(bench_cuda PROPERTIES CUDA_ARCHITECTURES ${architecture})
endif()

# What scripts/gpu-check runs, as one target, so that make builds the two side by side.
if(TARGET test_cuda_gpu)
  add_custom_target(cuda_programs DEPENDS bench_cuda test_cuda_gpu)
endif()
