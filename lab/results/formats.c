#include "results/formats.h"

const JsonFormat *const json_formats[] = {&lanelab_json, &gbench_json, NULL};

const TextFormat *const text_formats[] = {&nvbench_markdown, NULL};
