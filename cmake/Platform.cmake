# What differs between processors and systems. See docs/platforms.md.

set(LANE_BUILDS_X86 0)
set(LANE_BUILDS_NEON 0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|[xX]86|i[3-6]86)$")
  set(LANE_BUILDS_X86 1)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(LANE_BUILDS_NEON 1)
endif()

# The ending of the source files that call the operating system.
set(LANE_SYSTEM posix)
if(WIN32)
  set(LANE_SYSTEM windows)
  # The lab is for Linux, and nvcc does not work with MinGW.
  set(LANE_LAB OFF)
  set(LANE_CUDA OFF)
endif()

# The x87 would keep excess precision, and MMX would spoil the x87's registers.
if(LANE_BUILDS_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-msse2;-mfpmath=sse;-mno-mmx>")
endif()

# gcc spills wide vectors with aligned moves, to a stack that it cannot align (its bug 54412). The assembler, from
# binutils 2.38 on, can make them unaligned. The small code model saves a load before each use of a table.
if(WIN32 AND LANE_BUILDS_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move;-mcmodel=small>")
endif()
