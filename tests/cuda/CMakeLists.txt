# The kernels run on the CPU under a shim, which needs no nvcc, and on a GPU where there is one.
if(CMAKE_CROSSCOMPILING OR WIN32)
  return() # nothing here depends on the host's instruction set
endif()
enable_language(CXX)
set(CMAKE_CXX_EXTENSIONS OFF) # so that the standard is named, and clang-tidy sees it

add_library(cuda_checks OBJECT checks.cpp operations.cpp support.cpp trial.cpp)
target_include_directories(cuda_checks PUBLIC ${PROJECT_SOURCE_DIR}/include)

add_library(cuda_shim OBJECT on_shim.cpp huge_on_shim.cpp shim/fibres.cpp)
target_include_directories(cuda_shim PUBLIC shim ${PROJECT_SOURCE_DIR}/include)

# A test program from the library's source in `folder`.
function(add_shim_program name folder)
  add_executable(${name} shim/library.cpp)
  target_include_directories(${name} PRIVATE ${folder})
  target_compile_options(${name} PRIVATE -O1 -fno-strict-aliasing)
  target_link_libraries(${name} PRIVATE cuda_checks cuda_shim)
endfunction()

add_shim_program(test_cuda_shim ${PROJECT_SOURCE_DIR}/lib/cuda)
foreach(check refusals small_tiles large_tiles long_look_back scans compaction float_sums epoch_wrap huge)
  add_test(NAME cuda_shim_${check} COMMAND test_cuda_shim ${check})
  set_tests_properties(cuda_shim_${check} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

include(plants.cmake)

if(TARGET lane_cuda)
  include(${PROJECT_SOURCE_DIR}/lib/cuda/Nvcc.cmake)
  add_executable(test_cuda_gpu on_gpu.cpp huge_on_gpu.cu)
  target_include_directories(test_cuda_gpu SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_compile_options(test_cuda_gpu PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
  target_link_libraries(test_cuda_gpu PRIVATE cuda_checks lane::cuda)
  foreach(check refusals every_size large_in_place float_sums graph_replay concurrent_streams epoch_cycle huge)
    add_test(NAME cuda_gpu_${check} COMMAND test_cuda_gpu ${check})
    set_tests_properties(cuda_gpu_${check} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endif()
