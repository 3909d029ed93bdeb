// Every function of lane/cuda.h behind one signature, each with its oracle and a maker of inputs.
#pragma once

#include "support.h"

enum class Family { sum, min, max, select, indices, partition, unique, run_lengths };

struct Input {
    size_t n;
    Bytes x, flags;
    lane_test test;
    Bytes value;
};

struct Output {
    uint64_t count;
    Bytes dst, second; // the second holds rejected items or run lengths
};

// Becomes whichever pointer a parameter asks for.
struct Pointer {
    void *address;

    Pointer(void *to = nullptr) : address(to) {}

    template <class T>
    operator T *() const {
        return static_cast<T *>(address);
    }
};

struct Arguments {
    const lane_cuda *cuda;
    Pointer dst, second, count, x, flags;
    lane_test test;
    Bytes value;
    size_t n;
};

struct Operation {
    std::string name;
    Family family;
    bool exclusive, by_flags;
    size_t item_size;
    lane_status (*call)(const Arguments &);
    Input (*make_input)(const Operation &, size_t n, Dice &);
    Output (*expect)(const Operation &, const Input &);
    void (*unify_nans)(Bytes &);

    bool is_scan() const { return family == Family::sum || family == Family::min || family == Family::max; }
    size_t dst_size() const { return family == Family::indices ? sizeof(uint64_t) : item_size; }
    size_t second_size() const {
        return family == Family::partition ? item_size : family == Family::run_lengths ? sizeof(uint64_t) : 0;
    }
};

const std::vector<Operation> &operations();
const Operation &operation_named(const std::string &name);
