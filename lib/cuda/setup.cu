// The C interface: setting up.
#include "plan.cuh"

size_t lane_cuda_scratch_size(size_t n) { return lane::scratch_size_for(n); }

lane_status lane_cuda_init(lane_cuda *cuda, CUstream_st *stream, void *scratch, size_t scratch_size) {
    if (!cuda) return LANE_BAD_ARGUMENT;
    *cuda = {}; // so that calls after a failure are refused too
    bool aligned = reinterpret_cast<uintptr_t>(scratch) % lane::vector_bytes == 0;
    if (!scratch || !aligned || scratch_size < lane::scratch_size_for(0)) return LANE_BAD_ARGUMENT;

    size_t usable = std::min(scratch_size, lane::scratch_size_for(lane::payload_mask));
    if (!lane::gpu::zero(scratch, usable, stream)) return LANE_DEVICE_ERROR;
    *cuda = {stream, scratch, usable};
    return LANE_OK;
}

const char *lane_cuda_last_error(void) { return lane::gpu::last_error(); }
