// The formatting rows of the table. The peers are inlined into their loops, and need not check for room.
#include "table.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <lane/format.h>
#include <memory>
#include <utility>
#ifdef HAVE_FMT
#include <fmt/compile.h>
#endif
#ifdef HAVE_DRAGONBOX
#include <dragonbox/dragonbox_to_chars.h>
#endif

namespace {

template <typename T>
struct Lane;
#define LANE_OF(T, name)                                                                                               \
    template <>                                                                                                        \
    struct Lane<T> {                                                                                                   \
        static lane_text one(char *dst, size_t capacity, T value) { return lane_format_##name(dst, capacity, value); } \
        [[maybe_unused]] static constexpr auto with = lane_format_with_##name;                                         \
        static constexpr auto many = lane_format_many_##name;                                                          \
        [[maybe_unused]] static constexpr auto many_with = lane_format_many_with_##name;                               \
    };
LANE_OF(uint8_t, u8)
LANE_OF(int16_t, i16)
LANE_OF(int32_t, i32)
LANE_OF(uint32_t, u32)
LANE_OF(int64_t, i64)
LANE_OF(uint64_t, u64)
LANE_OF(float, f32)
LANE_OF(double, f64)

// The values of a row, and the text that the last rival made of them.
template <typename T>
struct Sheet {
    std::vector<T> values;
    std::vector<char> text;
    size_t room, size = 0; // `room` is for one value

    Sheet(const std::string &set, size_t each) : values(inputs<T>(set)), text(values.size() * each), room(each) {}

    template <typename Write>
    __attribute__((noinline, flatten)) void fill(Write write) {
        char *out = text.data();
        const size_t each = room;
        for (const T value : values) {
            out = write(out, each, value);
            *out++ = '\n';
        }
        size = static_cast<size_t>(out - text.data());
    }

    std::string take() { return {text.data(), std::exchange(size, 0)}; }

    // Layouts of the shortest text differ, so it is judged by reading it back.
    bool reads_back() {
        const std::string made = take();
        const char *at = made.c_str(), *end = at + made.size();
        return std::all_of(values.begin(), values.end(), [&](T value) {
            T read{};
            at = std::from_chars(at, end, read).ptr;
            return at < end && *at++ == '\n' && read == value;
        });
    }
};

template <typename T, typename Write>
std::function<void()> looped(const std::shared_ptr<Sheet<T>> &sheet, Write write) {
    return [=] { sheet->fill(write); };
}

template <typename T, typename... Style>
Rival to_chars_rival(const std::shared_ptr<Sheet<T>> &sheet, Style... style) {
    return {"to_chars", looped(sheet, [=](char *out, size_t room, T value) {
                return std::to_chars(out, out + room, value, style...).ptr;
            })};
}

template <typename T>
Rival glibc_rival(const std::shared_ptr<Sheet<T>> &sheet, const char *format) {
    using Passed = std::conditional_t<std::is_integral_v<T>, long long, double>;
    return {"glibc", looped(sheet, [=](char *out, size_t room, T value) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
                return out + std::snprintf(out, room, format, static_cast<Passed>(value));
#pragma GCC diagnostic pop
            })};
}

#ifdef HAVE_FMT
#define FMT_WRITER(format) [](char *out, size_t, auto value) { return fmt::format_to(out, FMT_COMPILE(format), value); }
#else
#define FMT_WRITER(format) nullptr
#endif

template <typename T, typename Write>
void add_fmt(Race &race, const std::shared_ptr<Sheet<T>> &sheet, Write write) {
    if constexpr (!std::is_null_pointer_v<Write>) race.peers.push_back({"fmt", looped(sheet, write)});
}

template <typename T>
Race default_race(const std::string &set, bool in_bulk) {
    const auto sheet = std::make_shared<Sheet<T>>(set, 32);
    Race race;
    race.check = [=] { return sheet->reads_back(); };
    race.ours =
        looped(sheet, [](char *out, size_t room, T value) { return out + Lane<T>::one(out, room, value).size; });
    if (in_bulk)
        race.ours = [=] {
            sheet->size =
                Lane<T>::many(sheet->text.data(), sheet->text.size(), sheet->values.data(), INPUT_COUNT, '\n').size;
        };
    race.peers = {to_chars_rival(sheet)};
    add_fmt(race, sheet, FMT_WRITER("{}"));
#ifdef HAVE_DRAGONBOX
    if constexpr (std::is_floating_point_v<T>)
        race.peers.push_back({"Dragonbox", looped(sheet, [](char *out, size_t, T value) {
                                  return jkj::dragonbox::to_chars_n(value, out);
                              })});
#endif
    const char *floats = sizeof(T) == 4 ? "%.9g" : "%.17g", *integers = std::is_signed_v<T> ? "%lld" : "%llu";
    race.peers.push_back(glibc_rival(sheet, std::is_integral_v<T> ? integers : floats));
    return race;
}

template <typename T>
void add_default_rows(double bulk_target, std::initializer_list<const char *> sets) {
    for (const char *set : sets) {
        const std::string name = type_name<T>() + " " + set;
        add_row("format " + name, 1, [=] { return default_race<T>(set, false); });
        add_row("format_many " + name, bulk_target, [=] { return default_race<T>(set, true); });
    }
}

// Every rival must give glibc's text. to_chars cannot pad, so it runs only if given a `style`.
template <typename T, typename Write, typename... Style>
void add_styled_rows(const char *format, std::initializer_list<const char *> sets, lane_format_options options,
                     Write fmt_writer, Style... style) {
    const auto set_up = [=](const char *set, bool in_bulk) {
        const auto sheet = std::make_shared<Sheet<T>>(set, options.notation == LANE_FIXED ? 360 : 64);
        Race race;
        race.peers = {glibc_rival(sheet, format)};
        race.peers[0].run();
        race.check = [sheet, expected = sheet->take()] { return sheet->take() == expected; };
        race.ours = looped(sheet, [=](char *out, size_t room, T value) {
            return out + Lane<T>::with(out, room, value, &options).size;
        });
        if (in_bulk)
            race.ours = [=] {
                sheet->size = Lane<T>::many_with(sheet->text.data(), sheet->text.size(), sheet->values.data(),
                                                 INPUT_COUNT, '\n', &options)
                                  .size;
            };
        if constexpr (sizeof...(style) > 0) race.peers.push_back(to_chars_rival(sheet, style...));
        add_fmt(race, sheet, fmt_writer);
        return race;
    };
    for (const char *set : sets) {
        const std::string name = type_name<T>() + " " + format + " " + set;
        add_row("format_with " + name, 1, [=] { return set_up(set, false); });
        if (set == *sets.begin()) add_row("format_many_with " + name, 1, [=] { return set_up(set, true); });
    }
}

lane_format_options floats(lane_notation notation, int precision) {
    return {notation, precision, 0, false, false, 0, 0};
}
lane_format_options integers(int min_digits, bool hex) { return {LANE_SHORTEST, 0, min_digits, hex, false, 0, 0}; }

bool add_rows() {
    add_default_rows<uint8_t>(2, {"bits"});
    add_default_rows<int16_t>(2, {"bits"});
    add_default_rows<int32_t>(4, {"bits", "digits", "prices", "percents", "4", "12345", "-2147483648"});
    add_default_rows<uint32_t>(4, {"bits"});
    add_default_rows<int64_t>(3, {"bits", "digits", "prices", "12345", "-9223372036854775808"});
    add_default_rows<uint64_t>(3, {"bits"});
    add_default_rows<float>(2, {"bits", "digits", "prices", "coordinates", "12345", "3.4028235E+38", "-3.4028235E+38"});
    add_default_rows<double>(
        2, {"bits", "digits", "prices", "coordinates", "percents", "0", "12345", "-1.7976931348623157e+308"});

    using Format = std::chars_format;
    add_styled_rows<double>("%.2f", {"prices", "digits", "bits"}, floats(LANE_FIXED, 2), FMT_WRITER("{:.2f}"),
                            Format::fixed, 2);
    add_styled_rows<double>("%.6f", {"coordinates"}, floats(LANE_FIXED, 6), FMT_WRITER("{:.6f}"), Format::fixed, 6);
    add_styled_rows<double>("%.6g", {"digits", "prices", "bits"}, floats(LANE_GENERAL, 6), FMT_WRITER("{:.6g}"),
                            Format::general, 6);
    add_styled_rows<double>("%.17g", {"coordinates"}, floats(LANE_GENERAL, 17), FMT_WRITER("{:.17g}"), Format::general,
                            17);
    add_styled_rows<double>("%.17e", {"coordinates", "bits"}, floats(LANE_SCIENTIFIC, 17), FMT_WRITER("{:.17e}"),
                            Format::scientific, 17);
    add_styled_rows<double>("%.30e", {"coordinates", "bits"}, floats(LANE_SCIENTIFIC, 30), FMT_WRITER("{:.30e}"),
                            Format::scientific, 30);
    add_styled_rows<uint64_t>("%llx", {"bits", "digits"}, integers(0, true), FMT_WRITER("{:x}"), 16);
    add_styled_rows<uint32_t>("%08llu", {"prices"}, integers(8, false), FMT_WRITER("{:08}"));
    return true;
}

const bool added = add_rows();

} // namespace
