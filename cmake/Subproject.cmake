# For a project that takes this one in with FetchContent or add_subdirectory. All of it holds in our folders alone.

# The kernels are fast only once inlined and folded, whatever that project's build type.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-O3>)

# Its warnings and its dialect are for its own code.
if(NOT LANE_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-w>)
endif()
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_UNITY_BUILD OFF)

# Whether there is a compile_commands.json is its choice.
get_directory_property(parent PARENT_DIRECTORY)
get_directory_property(CMAKE_EXPORT_COMPILE_COMMANDS DIRECTORY ${parent} DEFINITION CMAKE_EXPORT_COMPILE_COMMANDS)
