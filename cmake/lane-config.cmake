# Gives lane::lane (shared), lane::lane_static and lane::bench, and lane::cuda where that was built.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
# Found through the link /lib, the targets would look for their headers in /include.
get_filename_component(lane_targets "${CMAKE_CURRENT_LIST_DIR}/lane-targets.cmake" REALPATH)
include("${lane_targets}")
unset(lane_targets)
