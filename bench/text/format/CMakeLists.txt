target_sources(text_rows PRIVATE rows.cpp)
# gcc 12 sees overruns in fmt's inlined code that are not there.
set_source_files_properties(rows.cpp TARGET_DIRECTORY text_rows
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow>")
