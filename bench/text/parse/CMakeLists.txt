target_sources(text_rows PRIVATE rows.cpp)
