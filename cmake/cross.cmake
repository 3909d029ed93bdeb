# What the toolchain files share. Each sets `triple`, for Debian's cross gcc and the C library in /usr/TRIPLE.
# -DCMAKE_C_COMPILER=clang builds with clang instead, against the same libraries.
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${triple})
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER ${triple}-gcc)
endif()
set(CMAKE_C_COMPILER_TARGET ${triple})

set(CMAKE_FIND_ROOT_PATH /usr/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# Keeps pkg-config from offering the host's libraries.
set(ENV{PKG_CONFIG_LIBDIR} /usr/lib/${triple}/pkgconfig)

if(CMAKE_SYSTEM_NAME STREQUAL Windows)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine CACHE STRING "What runs the tests")
  # Clang before 16 cannot find libgcc in Debian's folder.
  execute_process(COMMAND ${triple}-gcc -print-file-name= OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(CMAKE_SHARED_LINKER_FLAGS_INIT -L${folder})
  # MinGW's own DLLs are not on Wine's path.
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${folder} -static")
endif()
