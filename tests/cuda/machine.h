// Where the checks run: on_gpu.cpp and on_shim.cpp each define these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <lane/cuda.h>

namespace machine {

CUstream_st *stream();

// Aligned to 16 bytes.
uint8_t *allocate(size_t bytes);
void release(uint8_t *memory);

// In either direction, after all queued work.
void copy(void *to, const void *from, size_t bytes);

} // namespace machine
