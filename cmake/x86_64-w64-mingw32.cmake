# Cross-builds for 64-bit Windows with Debian's gcc-mingw-w64-x86-64-win32, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(triple x86_64-w64-mingw32)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
