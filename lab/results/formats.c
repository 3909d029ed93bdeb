#include "results/formats.h"

const JsonFormat *const json_formats[] = {&lanelab_json,   &gbench_json,  &nvbench_json, &dotnet_json,
                                          &hyperfine_json, &pytest_json,  &jmh_json,     &action_json,
                                          &action_history, &bencher_json, NULL};

const TextFormat *const text_formats[] = {&go_text,          &rust_text,    &catch2_xml,  &gbench_csv, &gbench_console,
                                          &nvbench_markdown, &dotnet_table, &plain_table, NULL};
