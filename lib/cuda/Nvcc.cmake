# Turns CUDA on in the folder that includes this.

# Turing, Ampere and Hopper. Later GPUs compile Hopper's PTX.
set(lane_default_architectures 75-real 80-real 90)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES ${lane_default_architectures})
endif()
enable_language(CUDA)

set(CMAKE_CUDA_STANDARD 17)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
if(LANE_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>")
endif()
