// The library on a real GPU. The check `brief` does little enough for compute-sanitizer.
#include "checks.h"
#include "huge.h"
#include "oracle.h"

#include <cstdio>
#include <cuda_runtime.h>
#include <memory>

namespace {

void succeed(cudaError_t error) {
    if (error != cudaSuccess) fail(std::string("CUDA: ") + cudaGetErrorString(error));
}

cudaStream_t new_stream() {
    cudaStream_t stream;
    succeed(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

class Graph {
  public:
    template <class Queue>
    explicit Graph(Queue queue) {
        succeed(cudaStreamBeginCapture(machine::stream(), cudaStreamCaptureModeGlobal));
        queue();
        succeed(cudaStreamEndCapture(machine::stream(), &graph));
        succeed(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    }
    Graph(const Graph &) = delete;
    Graph &operator=(const Graph &) = delete;
    ~Graph() {
        succeed(cudaGraphExecDestroy(executable));
        succeed(cudaGraphDestroy(graph));
    }

    void replay() const { succeed(cudaGraphLaunch(executable, machine::stream())); }

  private:
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
};

// Each replay has new items, so a state left by the one before would show. Ordinary calls come in between.
void check_graph_replay(Dice &dice) {
    constexpr size_t n = 500'000;
    Handle cuda(n);
    for (const char *name : {"inclusive_sum_u64", "unique_u8", "run_length_encode_i32"}) {
        const Operation &operation = operation_named(name);
        Trial trial(operation, operation.make_input(operation, n, dice), Overlap::none, dice);
        Graph graph([&] { trial.call(cuda); });
        for (int replay = 0; replay < 10; replay++) {
            doing = std::string("a replay of ") + name;
            trial.refill(operation.make_input(operation, n, dice));
            graph.replay();
            trial.verify();
            if (replay % 3 == 2) try_once(operation_named("select_if_i16"), cuda, n, Overlap::none, dice);
        }
    }
}

// Two large calls exactly 2^22 calls apart.
void check_whole_epoch_cycle(Dice &dice) {
    constexpr size_t large = 4'000'000, calls_in_graph = 2047, replays = 2049;
    static_assert(calls_in_graph * replays + 1 == 1 << 22);
    const Operation &sum = operation_named("inclusive_sum_u32");
    Handle cuda(large);
    Trial small(sum, sum.make_input(sum, 1, dice), Overlap::none, dice);
    Graph graph([&] {
        for (size_t call = 0; call < calls_in_graph; call++) small.call(cuda);
    });
    try_once(sum, cuda, large, Overlap::none, dice);
    for (size_t replay = 0; replay < replays; replay++) graph.replay();
    small.verify();
    try_once(sum, cuda, large, Overlap::none, dice);
}

// Calls on other streams compete for the multiprocessors, each with its own scratch.
void check_concurrent_streams(Dice &dice) {
    constexpr size_t n = 3'000'000;
    doing = "concurrent streams";
    std::vector<std::pair<std::unique_ptr<Handle>, std::unique_ptr<Trial>>> jobs;
    for (const char *name : {"exclusive_sum_i64", "select_flagged_u8", "partition_if_f32", "run_length_encode_u16"}) {
        const Operation &operation = operation_named(name);
        jobs.emplace_back(
            std::make_unique<Handle>(n),
            std::make_unique<Trial>(operation, operation.make_input(operation, n, dice), Overlap::none, dice));
    }
    succeed(cudaDeviceSynchronize());
    for (auto &[cuda, trial] : jobs) cuda->stream = new_stream();
    for (int round = 0; round < 200; round++)
        for (auto &[cuda, trial] : jobs) trial->call(*cuda);
    succeed(cudaDeviceSynchronize());
    for (auto &[cuda, trial] : jobs) {
        trial->verify();
        succeed(cudaStreamDestroy(cuda->stream));
    }
}

void check_every_size(Dice &dice) {
    check_every_operation(20, 100'000, dice);
    check_every_operation(2, 12'000'000, dice);
}

// Full tiles in place, many more than fit on the GPU at once.
void check_large_in_place(Dice &dice) {
    constexpr size_t bytes = 64'000'000;
    Handle cuda(bytes);
    for (const char *name : {"select_if_i32", "select_flagged_b128", "partition_if_f64", "unique_u32",
                             "run_length_encode_i64", "exclusive_sum_u64"}) {
        const Operation &operation = operation_named(name);
        try_once(operation, cuda, bytes / operation.item_size - dice.below(100), Overlap::dst_is_x, dice);
    }
}

void check_briefly(Dice &dice) {
    Array::ends_exactly = true;
    check_every_operation(1, 30'000, dice);
    Handle cuda(3'000'000);
    for (const char *name : {"select_flagged_i8", "inclusive_sum_f32", "run_length_encode_u16"})
        try_once(operation_named(name), cuda, 3'000'000 / operation_named(name).item_size, Overlap::dst_is_x, dice);
}

const std::pair<std::string, void (*)(Dice &)> checks[] = {
    {"brief", check_briefly},
    {"refusals", check_refusals},
    {"every_size", check_every_size},
    {"large_in_place", check_large_in_place},
    {"float_sums", [](Dice &dice) { check_float_sums(10'000'000, 8, dice); }},
    {"graph_replay", check_graph_replay},
    {"concurrent_streams", check_concurrent_streams},
    {"epoch_cycle", check_whole_epoch_cycle},
    {"huge", check_huge},
};

} // namespace

CUstream_st *machine::stream() {
    static cudaStream_t only = new_stream();
    return only;
}

uint8_t *machine::allocate(size_t bytes) {
    void *memory;
    succeed(cudaMalloc(&memory, bytes));
    return static_cast<uint8_t *>(memory);
}

void machine::release(uint8_t *memory) { succeed(cudaFree(memory)); }

void machine::copy(void *to, const void *from, size_t bytes) {
    succeed(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()));
    succeed(cudaStreamSynchronize(stream()));
}

int main(int argc, char **argv) {
    int devices;
    if (cudaError_t error = cudaGetDeviceCount(&devices)) skip(std::string("no GPU: ") + cudaGetErrorString(error));
    for (const auto &[name, check] : checks) {
        if (argc != 2 || name != argv[1]) continue;
        Dice dice(choose_seed());
        check(dice);
        return 0;
    }
    fprintf(stderr, "usage: %s CHECK\n", argv[0]);
    return 2;
}
