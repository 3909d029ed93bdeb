// What each operation should give, one item at a time. This shares nothing with the kernels.
#pragma once

#include "operations.h"

#include <cmath>
#include <cstring>
#include <limits>

struct Item16 {
    uint8_t bytes[16];
};

template <class T>
T item(const Bytes &array, size_t i) {
    T value;
    memcpy(&value, &array[i * sizeof value], sizeof value);
    return value;
}

template <class T>
void append(Bytes &array, T value) {
    array.resize(array.size() + sizeof value);
    memcpy(&array[array.size() - sizeof value], &value, sizeof value);
}

template <class T>
T identity_of(Family family) {
    using Limits = std::numeric_limits<T>;
    if (family == Family::min) return Limits::has_infinity ? Limits::infinity() : Limits::max();
    if (family == Family::max) return Limits::has_infinity ? -Limits::infinity() : Limits::min();
    return 0;
}

template <class T>
T fold(Family family, T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
        if (family == Family::sum || std::isnan(a) || std::isnan(b)) return a + b;
        if (a == b) return std::signbit(a) == (family == Family::min) ? a : b;
    } else if (family == Family::sum) {
        return static_cast<T>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
    }
    return (a < b) == (family == Family::min) ? a : b;
}

template <class T>
Output expect_scan(const Operation &operation, const Input &input) {
    Output output = {};
    T before = identity_of<T>(operation.family);
    for (size_t i = 0; i < input.n; i++) {
        T through = fold(operation.family, before, item<T>(input.x, i));
        append(output.dst, operation.exclusive ? before : through);
        before = through;
    }
    return output;
}

template <class T>
bool passes(T x, lane_test test, T value) {
    switch (test) {
    case LANE_LESS: return x < value;
    case LANE_LESS_EQUAL: return x <= value;
    case LANE_EQUAL: return x == value;
    case LANE_NOT_EQUAL: return x != value;
    case LANE_GREATER_EQUAL: return x >= value;
    default: return x > value;
    }
}

template <class T>
bool is_kept(const Operation &operation, const Input &input, size_t i) {
    if constexpr (std::is_arithmetic_v<T>) {
        if (operation.family == Family::unique || operation.family == Family::run_lengths)
            return i == 0 || item<T>(input.x, i) != item<T>(input.x, i - 1);
        if (!operation.by_flags) return passes(item<T>(input.x, i), input.test, item<T>(input.value, 0));
    }
    return input.flags[i] != 0;
}

template <class T>
Output expect_selection(const Operation &operation, const Input &input) {
    Output output = {};
    uint64_t run_length = 0;
    for (uint64_t i = 0; i < input.n; i++) {
        if (is_kept<T>(operation, input, i)) {
            output.count++;
            if (operation.family == Family::indices)
                append(output.dst, i);
            else
                append(output.dst, item<T>(input.x, i));
        } else if (operation.family == Family::partition) {
            append(output.second, item<T>(input.x, i));
        }
        run_length++;
        if (operation.family == Family::run_lengths && (i + 1 == input.n || is_kept<T>(operation, input, i + 1))) {
            append(output.second, run_length);
            run_length = 0;
        }
    }
    return output;
}

// Which NaN a scan gives is not specified.
template <class T>
void unify_nans(Bytes &array) {
    if constexpr (std::is_floating_point_v<T>) {
        const T nan = std::numeric_limits<T>::quiet_NaN();
        for (size_t i = 0; i < array.size() / sizeof nan; i++)
            if (std::isnan(item<T>(array, i))) memcpy(&array[i * sizeof nan], &nan, sizeof nan);
    }
}
