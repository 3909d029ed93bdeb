# Fails if a kernel's arithmetic was left out of line, which halves its speed and changes no answer.
# A helper that is meant to be a call has a name that starts with lane_.
execute_process(COMMAND ${NM} --print-file-name ${OBJECTS} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]* t _?[a-z][^\n]*" functions "${symbols}")
list(FILTER functions EXCLUDE REGEX " t _?lane_")
if(functions)
  list(JOIN functions "\n" functions)
  message(FATAL_ERROR "Not inlined:\n${functions}")
endif()
