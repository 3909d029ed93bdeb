# Cross-builds for 32-bit Windows with Debian's gcc-mingw-w64-i686-win32, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(triple i686-w64-mingw32)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
