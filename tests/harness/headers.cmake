# Compiles each public header alone, and a program that uses their macros, with the warnings that strict users set.
file(GLOB headers ${INCLUDE}/*/*.h)
foreach(header IN LISTS headers)
  cmake_path(GET header STEM stem)
  file(WRITE ${NAME}/${stem}.c "#include \"${header}\"\n")
  list(APPEND sources ${NAME}/${stem}.c)
endforeach()

set(flags -Wall -Wextra -pedantic -Wconversion -Wsign-conversion -Wshadow -Wundef -Wcast-qual -Werror)
if(STANDARD MATCHES "\\+\\+")
  list(APPEND flags -x c++ -Wold-style-cast)
endif()
execute_process(COMMAND ${COMPILER} -std=${STANDARD} ${flags} -fsyntax-only -I${INCLUDE} ${sources}
  ${CMAKE_CURRENT_LIST_DIR}/benchmarks.c COMMAND_ERROR_IS_FATAL ANY)
