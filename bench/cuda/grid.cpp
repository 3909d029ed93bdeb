// The grid: item type × size × share selected, from a cold L2. Each result is checked against CUB's before it is timed.
#include "trial.h"

#include <lanelab/bench.h>
#include <map>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

using ByType = std::map<std::string, Operation>;

const std::map<std::string, ByType> &operations_by_name() {
    static const auto all = [] {
        std::map<std::string, ByType> grouped;
        for (const Operation &operation : operations()) grouped[operation.name].emplace(operation.type, operation);
        return grouped;
    }();
    return all;
}

void measure(lane_bench *b, const Operation &operation, Call *call) {
    int64_t n = lane_bench_int(b, "n");
    double share = operation.kind == Kind::scan ? 0.5 : lane_bench_float(b, "share");
    if (const char *reason = missing_gpu()) return lane_bench_skip(b, (std::string("no GPU: ") + reason).c_str());
    if (n < 1 || n > INT32_MAX) return lane_bench_skip(b, "n must be from 1 to 2^31 - 1, for CUB's 32-bit sizes");
    try {
        lane_bench_copy_bandwidth(b, copy_bandwidth());
        Trial trial(operation, n, share);
        Trial::Result result = trial.result(call);
        if (!operation.rounds && result != trial.result(operation.cub))
            throw std::runtime_error("CUB's result differs");
        lane_bench_items(b, n);
        lane_bench_bytes(b, trial.traffic(result[0]));
        while (lane_bench_next(b)) lane_bench_time(b, trial.time(call));
        if (!operation.rounds) lane_bench_output(b, &result, sizeof result);
    } catch (const std::runtime_error &error) {
        lane_bench_fail(b, error.what());
    }
}

LANE_BENCH_FUNCTION(beside_cub, b) {
    const auto &types = *static_cast<const ByType *>(lane_bench_context(b));
    auto found = types.find(lane_bench_string(b, "type"));
    std::string by = lane_bench_string(b, "by");
    if (found == types.end() || (by != "lane" && by != "cub")) return lane_bench_skip(b, "there is no such variant");
    measure(b, found->second, by == "lane" ? found->second.lane : found->second.cub);
}

lane_bench_axis *sizes() { return LANE_POWERS("n", 16, 20, 24, 28); }
lane_bench_axis *shares() { return LANE_FLOATS("share", 0, 0.544, 1); }

LANE_BENCH_SETUP(beside_cub) {
    for (const auto &[name, types] : operations_by_name()) {
        std::vector<const char *> type_names;
        for (const Operation &operation : operations())
            if (name == operation.name) type_names.push_back(operation.type);
        std::vector<lane_bench_axis *> axes = {lane_bench_axis_strings("type", type_names.data(), type_names.size())};
        if (types.begin()->second.kind != Kind::scan) axes.push_back(shares());
        axes.insert(axes.end(), {sizes(), LANE_STRINGS("by", "lane", "cub"), nullptr});
        lane_bench_register(name.c_str(), beside_cub, &types, axes.data());
    }
}

template <class T, class Count>
Call *with_state(const std::string &state) {
    using Calls = States<T, Count>;
    return state == "packed"  ? Calls::packed
           : state == "wide"  ? Calls::wide
           : state == "split" ? Calls::split
                              : nullptr;
}

template <class T>
Call *with_count(int64_t bits, const std::string &state) {
    return bits == 32 ? with_state<T, uint32_t>(state) : bits == 64 ? with_state<T, uint64_t>(state) : nullptr;
}

// select_if with a count in the status word (packed), in two such words (wide), or apart from it (split).
LANE_BENCH(tile_state, b, LANE_STRINGS("type", "i8", "i16", "i32", "i64"), shares(), sizes(),
           LANE_STRINGS("state", "packed", "wide", "split"), LANE_INTS("count", 64, 32)) {
    static const std::map<std::string, Call *(*)(int64_t, const std::string &)> types = {{"i8", with_count<int8_t>},
                                                                                         {"i16", with_count<int16_t>},
                                                                                         {"i32", with_count<int32_t>},
                                                                                         {"i64", with_count<int64_t>}};
    auto type = types.find(lane_bench_string(b, "type"));
    Call *call =
        type == types.end() ? nullptr : type->second(lane_bench_int(b, "count"), lane_bench_string(b, "state"));
    if (!call) return lane_bench_skip(b, "there is no such variant");
    measure(b, operations_by_name().at("select_if").at(type->first), call);
}

} // namespace
} // namespace bench
