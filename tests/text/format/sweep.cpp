// Formats every 32-bit pattern of one type, in bulk on each instruction set and singly, and parses it back both ways.
// The digits are also compared with std::to_chars, except for negative floats.
//
//     sweep_format i32|f32|f64 [FIRST LAST [STRIDE]]
//
// There are 4096 slices of 2^20 patterns, and by default all are run. For f64 a pattern seeds the bits.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <lane/format.h>
#include <lane/isa.h>
#include <lane/parse.h>
#include <string_view>
#include <vector>

namespace {

constexpr size_t SLICES = 4096, SLICE_VALUES = 1 << 20, BATCH = 2048, ROOM = 32;

template <typename T>
struct Calls {
    lane_text (*format)(char *, size_t, T);
    lane_batch (*format_many)(char *, size_t, const T *, size_t, char);
    lane_text (*parse)(T *, const char *, size_t);
    lane_batch (*parse_many)(T *, size_t, const char *, size_t, char);
};

template <typename T>
uint64_t bits_of(T value) {
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
}

template <typename T>
T value_of(uint64_t pattern) {
    if (sizeof(T) == 8) {
        pattern *= 0x9e3779b97f4a7c15;
        pattern = (pattern ^ pattern >> 30) * 0xbf58476d1ce4e5b9;
        pattern ^= pattern >> 27;
        // Half lie from 2^-128 to 2^127, where the ties and the layouts without an exponent are.
        if (pattern >> 62 & 1) pattern = (pattern & 0x8fffffffffffffff) + 0x37f0000000000000;
    }
    T value;
    std::memcpy(&value, &pattern, sizeof value);
    return value;
}

template <typename T>
void require(bool holds, const char *what, T value) {
    if (holds) return;
    std::fprintf(stderr, "%s, at %#llx on %s\n", what, static_cast<unsigned long long>(bits_of(value)),
                 lane_isa_name(lane_isa_in_use()));
    std::exit(1);
}

template <typename T>
bool is_same(T a, T b) {
    return bits_of(a) == bits_of(b) || (std::isnan(a) && std::isnan(b));
}

// With the zeros at its end dropped. Where the point lies is proved by parsing back.
uint64_t digits_of(std::string_view text) {
    size_t end = std::min(text.find('e'), text.size());
    while (end > 0 && text[end - 1] <= '0') end--;
    uint64_t digits = 0;
    for (const char c : text.substr(0, end))
        if (c >= '0') digits = digits * 10 + static_cast<uint64_t>(c - '0');
    return digits;
}

template <typename T>
bool agrees_with_to_chars(T value, std::string_view text) {
    char peer[ROOM];
    if constexpr (std::is_integral_v<T>) {
        return text == std::string_view(peer, static_cast<size_t>(std::to_chars(peer, peer + ROOM, value).ptr - peer));
    } else {
        if (!std::isfinite(value)) return true;
        const char *end = std::to_chars(peer, peer + ROOM, value, std::chars_format::scientific).ptr;
        return digits_of(text) == digits_of({peer, static_cast<size_t>(end - peer)});
    }
}

template <typename T>
void check_batch(const Calls<T> &calls, const T *values, bool compares) {
    static char singly[BATCH * ROOM], in_bulk[BATCH * ROOM];
    size_t size = 0;
    for (const T *value = values; value < values + BATCH; value++) {
        const lane_text text = calls.format(singly + size, ROOM, *value);
        require(!compares || agrees_with_to_chars(*value, {singly + size, text.size}), "to_chars differs", *value);
        size += text.size;
        singly[size++] = '\n';
    }
    // Portable floats in bulk are the single calls in a loop.
    for (int isa = std::is_integral_v<T> ? LANE_ISA_PORTABLE : LANE_ISA_AVX2; isa < LANE_ISA_COUNT; isa++) {
        if (!(lane_isa_available() >> isa & 1)) continue;
        lane_isa_restrict(1u << isa);
        std::memset(in_bulk, 0, size);
        const lane_batch done = calls.format_many(in_bulk, sizeof in_bulk, values, BATCH, '\n');
        require(done.size == size && std::memcmp(in_bulk, singly, size) == 0, "bulk differs in this batch", *values);
    }

    static T read[BATCH];
    const lane_batch parsed = calls.parse_many(read, BATCH, singly, size, '\n');
    require(parsed.status == LANE_OK && parsed.count == BATCH, "parse_many stops in this batch", *values);
    for (size_t i = 0, at = 0; i < BATCH; i++) {
        require(is_same(read[i], values[i]), "parse_many differs", values[i]);
        T alone{};
        const lane_text text = calls.parse(&alone, singly + at, size - at);
        at += text.size;
        require(text.status == LANE_OK && singly[at++] == '\n' && is_same(alone, values[i]), "parse differs",
                values[i]);
    }
}

template <typename T>
void sweep(const Calls<T> &calls, size_t first, size_t last, size_t stride) {
    std::vector<T> values(BATCH);
    for (uint64_t slice = first; slice <= last; slice += stride)
        for (uint64_t pattern = slice * SLICE_VALUES; pattern < (slice + 1) * SLICE_VALUES;) {
            for (T &value : values) value = value_of<T>(pattern++);
            // A negative float has the digits of the positive one.
            check_batch(calls, values.data(), !std::is_same_v<T, float> || slice < SLICES / 2);
        }
}

} // namespace

int main(int argc, char **argv) {
    const std::string_view type = argc > 1 ? argv[1] : "";
    const auto argument = [&](int at, size_t otherwise) {
        return argc > at ? std::strtoul(argv[at], nullptr, 10) : otherwise;
    };
    const size_t first = argument(2, 0), last = argument(3, SLICES - 1), stride = argument(4, 1);
    if ((type != "i32" && type != "f32" && type != "f64") || first > last || last >= SLICES || stride == 0 ||
        stride > SLICES) {
        std::fprintf(stderr, "usage: %s i32|f32|f64 [FIRST LAST [STRIDE]], with slices from 0 to %zu\n", argv[0],
                     SLICES - 1);
        return 2;
    }
    if (type == "i32")
        sweep<int32_t>({lane_format_i32, lane_format_many_i32, lane_parse_i32, lane_parse_many_i32}, first, last,
                       stride);
    if (type == "f32")
        sweep<float>({lane_format_f32, lane_format_many_f32, lane_parse_f32, lane_parse_many_f32}, first, last, stride);
    if (type == "f64")
        sweep<double>({lane_format_f64, lane_format_many_f64, lane_parse_f64, lane_parse_many_f64}, first, last,
                      stride);
    std::printf("%s: slices %zu to %zu in steps of %zu passed\n", argv[1], first, last, stride);
}
