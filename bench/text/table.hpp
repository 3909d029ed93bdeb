// The table of liblane text beside its peers. A file of rows adds them from a static initialiser:
//
//     static const bool added = (add_row("parse_many i32 bits", 4, [] { return Race{...}; }), true);
#ifndef BENCH_TEXT_TABLE_HPP
#define BENCH_TEXT_TABLE_HPP

#include "inputs.h"

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

struct Rival {
    std::string name;
    std::function<void()> run; // handles every value once
};

struct Race {
    size_t values = INPUT_COUNT;
    std::function<void()> ours; // timed once for each instruction set
    std::vector<Rival> peers;
    // Judges what the last run left behind, then spoils it, so that the next rival cannot pass by doing nothing.
    std::function<bool()> check;
};

// `target` is how many times faster than the best peer the best instruction set should be. The others aim for at
// most 2. `set_up` runs only if the row is chosen.
void add_row(const std::string &name, double target, std::function<Race()> set_up);

template <typename T>
std::string type_name() {
    return (std::is_floating_point_v<T> ? "f" : std::is_signed_v<T> ? "i" : "u") + std::to_string(8 * sizeof(T));
}

template <typename T>
std::vector<T> inputs(const std::string &set) {
    std::vector<T> values(INPUT_COUNT);
    make_inputs(values.data(), values.size(), type_name<T>().c_str(), set.c_str());
    return values;
}

#endif
