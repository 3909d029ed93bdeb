// Dice, failure and device memory for the checks.
#pragma once

#include "machine.h"

#include <random>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;

class Dice {
  public:
    explicit Dice(uint64_t seed) : engine(seed) {}

    uint64_t bits() { return engine(); }
    uint64_t below(uint64_t bound) { return engine() % bound; }
    double fraction() { return static_cast<double>(engine() >> 11) * 0x1p-53; }
    bool chance(double probability) { return fraction() < probability; }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

  private:
    std::mt19937_64 engine;
};

// What a failure says it was doing.
inline std::string doing;

[[noreturn]] void fail(const std::string &what);
[[noreturn]] void skip(const std::string &why);

inline void require(bool condition, const char *what) {
    if (!condition) fail(what);
}

// Device memory that starts `skew` bytes past alignment, with a pattern on both sides of it.
class Array {
  public:
    explicit Array(const Bytes &contents, size_t skew = 0);
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;
    ~Array() { machine::release(memory); }

    uint8_t *data() const { return memory + offset; }

    void write(const Bytes &contents) const { machine::copy(data(), contents.data(), size); }

    // Fails if the pattern was overwritten.
    Bytes read() const;

    // Set where a memory checker watches the end of each allocation.
    static inline bool ends_exactly = false;

  private:
    size_t offset, size, total;
    uint8_t *memory;
};

// A handle with the least scratch that serves n items, which starts out dirty.
class Handle : public lane_cuda {
  public:
    explicit Handle(size_t n);
    Handle(const Handle &) = delete;
    Handle &operator=(const Handle &) = delete;
    ~Handle() { memory.read(); }

  private:
    Array memory;
};
