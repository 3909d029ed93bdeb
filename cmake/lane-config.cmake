# Gives lane::lane (shared), lane::lane_static and lane::bench, and lane::cuda where that was built.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/lane-targets.cmake")
