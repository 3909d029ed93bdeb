# Adds the target lanelab_libraries. It builds a project's libraries and nothing else, and writes lanelab.flags: the
# headers, macros and libraries that CMake would give a program which links them all, for a compiler to read with @.
# The build that `lanelab init` writes passes this file as CMAKE_PROJECT_INCLUDE. It needs CMake 3.19.
include_guard(GLOBAL)
cmake_policy(PUSH) # the project keeps its own
cmake_policy(VERSION 3.19)

# What the product needs of the folders that are passed over comes in as its dependencies.
function(lanelab_link_all directory)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    get_property(is_optional TARGET ${target} PROPERTY EXCLUDE_FROM_ALL)
    if(type MATCHES "^(STATIC|SHARED|INTERFACE)_LIBRARY$" AND NOT is_optional)
      target_link_libraries(lanelab_libraries PRIVATE ${target})
      target_include_directories(lanelab_libraries PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    endif()
  endforeach()
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    get_filename_component(name "${child}" NAME)
    get_property(built_in DIRECTORY "${child}" PROPERTY BINARY_DIR)
    get_property(is_optional DIRECTORY "${child}" PROPERTY EXCLUDE_FROM_ALL)
    if(NOT is_optional AND NOT built_in MATCHES "/_deps/"
       AND NOT name MATCHES "^(tests?|examples?|samples?|docs?|fuzz.*|bench.*|tools?|contrib|demos?)$")
      lanelab_link_all("${child}")
    endif()
  endforeach()
endfunction()

# Only a link command shows all that a library needs. So the target is a program, and this stands in for its linker.
file(WRITE "${CMAKE_BINARY_DIR}/lanelab_link.sh" [=[
while [ "$1" != -o ]; do shift; done
output=$2
shift 2
{
    cat lanelab_compile.txt
    for word; do
        case $word in [-/]*) printf '%s\n' "$word" ;; *) realpath -qes -- "$word" || printf '%s\n' "$word" ;; esac
    done
    echo -Wl,--disable-new-dtags # or LD_LIBRARY_PATH could put an installed copy in place of both sides
} | sed '/^-[ID]$/d; s/[\\"'\''[:space:]]/\\&/g' >"$output"
]=])

function(lanelab_add_libraries)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  set(language C)
  if(CXX IN_LIST languages)
    set(language CXX)
  endif()
  add_executable(lanelab_libraries EXCLUDE_FROM_ALL "${CMAKE_BINARY_DIR}/lanelab_link.sh")
  set_target_properties(lanelab_libraries PROPERTIES
    LINKER_LANGUAGE ${language} RULE_LAUNCH_LINK "sh lanelab_link.sh" SKIP_BUILD_RPATH OFF BUILD_WITH_INSTALL_RPATH OFF
    AUTOMOC OFF AUTOUIC OFF AUTORCC OFF
    OUTPUT_NAME lanelab SUFFIX .flags RUNTIME_OUTPUT_DIRECTORY_RELEASE "${CMAKE_BINARY_DIR}")
  get_directory_property(macros COMPILE_DEFINITIONS)
  target_compile_definitions(lanelab_libraries PRIVATE ${macros})
  lanelab_link_all("${CMAKE_SOURCE_DIR}")
  # Of the options, those that change what inline code means; the project's warnings are not for a benchmark.
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/lanelab_compile.txt" CONTENT
"-I$<JOIN:$<TARGET_PROPERTY:lanelab_libraries,INCLUDE_DIRECTORIES>,\n-I>
-D$<JOIN:$<TARGET_PROPERTY:lanelab_libraries,COMPILE_DEFINITIONS>,\n-D>
$<JOIN:$<FILTER:$<TARGET_PROPERTY:lanelab_libraries,COMPILE_OPTIONS>,INCLUDE,^-(m|D.|fopenmp)>,\n>
" CONDITION $<COMPILE_LANGUAGE:${language}> TARGET lanelab_libraries)
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL lanelab_add_libraries)
cmake_policy(POP)
