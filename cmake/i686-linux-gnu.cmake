# Cross-builds for 32-bit x86 with Debian's gcc-i686-linux-gnu. A 64-bit kernel runs the tests, with that C library.
set(CMAKE_SYSTEM_NAME Linux)
set(triple i686-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR /usr/${triple}/lib/ld-linux.so.2 --library-path /usr/${triple}/lib
  CACHE STRING "What runs the tests")
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
