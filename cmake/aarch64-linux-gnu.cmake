# Cross-builds for 64-bit Arm with Debian's gcc-aarch64-linux-gnu, and runs the tests under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(triple aarch64-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/${triple} CACHE STRING "What runs the tests")
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
