// The parsing rows. The peers are inlined into their loops, and trust the text to have no bad field.
#include "table.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <lane/parse.h>
#include <memory>
#include <random>
#ifdef HAVE_FAST_FLOAT
#include <fast_float/fast_float.h>
#ifdef FASTFLOAT_VERSION_MAJOR // the releases that have it read integers too
#define FAST_FLOAT_READS_INTEGERS true
#else
#define FAST_FLOAT_READS_INTEGERS false
#endif
#endif

namespace {

template <typename T>
struct Lane;
#define LANE(T, name)                                                                                                  \
    template <>                                                                                                        \
    struct Lane<T> {                                                                                                   \
        static lane_text one(T *dst, const char *text, size_t size) { return lane_parse_##name(dst, text, size); }     \
        static constexpr auto many = lane_parse_many_##name;                                                           \
    }
LANE(uint8_t, u8);
LANE(int16_t, i16);
LANE(int32_t, i32);
LANE(int64_t, i64);
LANE(uint64_t, u64);
LANE(float, f32);
LANE(double, f64);

// Each reads one number and returns its end.
template <typename T>
const char *by_lane(const char *text, const char *end, T &value) {
    return text + Lane<T>::one(&value, text, static_cast<size_t>(end - text)).size;
}

template <typename T>
const char *by_from_chars(const char *text, const char *end, T &value) {
    return std::from_chars(text, end, value).ptr;
}

#ifdef HAVE_FAST_FLOAT
template <typename T>
const char *by_fast_float(const char *text, const char *end, T &value) {
    return fast_float::from_chars(text, end, value).ptr;
}
#endif

template <typename T>
const char *by_glibc(const char *text, const char * /*end*/, T &value) {
    char *stop = nullptr;
    if constexpr (std::is_same_v<T, float>)
        value = std::strtof(text, &stop);
    else if constexpr (std::is_same_v<T, double>)
        value = std::strtod(text, &stop);
    else
        value = static_cast<T>(std::is_signed_v<T> ? std::strtoll(text, &stop, 10) : std::strtoull(text, &stop, 10));
    return stop;
}

enum class Calls {
    bulk,     // one for each `per_call` values
    own_size, // one a value, whose length is known
    to_end    // one a value, with the rest of the buffer; each starts where the last ended
};

struct Layout {
    Calls calls;
    const char *gap = ",";
    size_t per_call = INPUT_COUNT;
    int places = -1; // digits after the point, in place of the shortest text
    bool scientific = false;
};

template <typename T>
struct Column {
    std::vector<T> wanted, got;
    std::string text;
    std::vector<uint32_t> starts{0};
    size_t gap;

    Column(const std::string &set, const Layout &layout)
        : wanted(inputs<T>(set)), got(wanted.size()), gap(std::strlen(layout.gap)) {
        for (T &value : wanted) {
            char number[64];
            char *end = std::to_chars(number, std::end(number), value).ptr;
            if (layout.places >= 0) {
                end = number + std::snprintf(number, sizeof number, layout.scientific ? "%.*e" : "%.*f", layout.places,
                                             static_cast<double>(value));
                by_glibc(number, end, value);
            }
            text.append(number, end).append(layout.gap);
            starts.push_back(static_cast<uint32_t>(text.size()));
        }
    }

    bool check() {
        const bool is_right = std::memcmp(got.data(), wanted.data(), got.size() * sizeof(T)) == 0;
        std::memset(got.data(), 0x55, got.size() * sizeof(T));
        return is_right;
    }
};

template <typename T, auto read>
__attribute__((flatten, noinline)) void read_each(Column<T> &column, Calls calls) {
    const char *text = column.text.data(), *end = text + column.text.size();
    const uint32_t *starts = column.starts.data();
    const size_t gap = column.gap;
    T *values = column.got.data();
    if (calls == Calls::own_size)
        for (size_t i = 0; i < INPUT_COUNT; i++) read(text + starts[i], text + starts[i + 1] - gap, values[i]);
    else
        while (text < end) text = read(text, end, *values++) + gap;
}

template <typename T>
void read_in_bulk(Column<T> &column, size_t per_call) {
    for (size_t i = 0; i < INPUT_COUNT; i += per_call) {
        const size_t count = std::min(per_call, INPUT_COUNT - i), start = column.starts[i];
        Lane<T>::many(&column.got[i], INPUT_COUNT - i, &column.text[start], column.starts[i + count] - start, ',');
    }
}

template <typename T>
Race race(const std::string &set, const Layout &layout) {
    const auto column = std::make_shared<Column<T>>(set, layout);
    const Calls calls = layout.calls;
    Race race;
    race.check = [=] { return column->check(); };
    race.ours = [=] {
        calls == Calls::bulk ? read_in_bulk(*column, layout.per_call) : read_each<T, by_lane<T>>(*column, calls);
    };
    race.peers = {{"from_chars", [=] { read_each<T, by_from_chars<T>>(*column, calls); }},
                  {"glibc", [=] { read_each<T, by_glibc<T>>(*column, calls); }}};
#ifdef HAVE_FAST_FLOAT
    if constexpr (std::is_floating_point_v<T> || FAST_FLOAT_READS_INTEGERS)
        race.peers.push_back({"fast_float", [=] { read_each<T, by_fast_float<T>>(*column, calls); }});
#endif
    return race;
}

template <typename T>
void add(const std::string &call, const std::string &set, const std::string &remark, double target, Layout layout) {
    add_row(call + " " + type_name<T>() + " " + set + remark, target, [=] { return race<T>(set, layout); });
}

template <typename T>
void add_sets(double target, std::initializer_list<const char *> sets, std::initializer_list<const char *> constants) {
    for (const char *set : sets) add<T>("parse_many", set, "", target, {Calls::bulk});
    for (const char *constant : constants) add<T>("parse_many", constant, "", 1, {Calls::bulk});
    for (const auto &list : {sets, constants})
        for (const char *set : list) {
            add<T>("parse", set, ", own size", 1, {Calls::own_size});
            add<T>("parse", set, ", to the end", 1, {Calls::to_end});
        }
}

template <typename T>
void add_layouts(const char *set, double target) {
    add<T>("parse_many", set, ", CRLF", target, {Calls::bulk, "\r\n"});
    add<T>("parse_many", set, ", comma and space", target, {Calls::bulk, ", "});
    for (size_t count : {3, 5, 8, 20})
        add<T>("parse_many", set, ", " + std::to_string(count) + " a call", 1, {Calls::bulk, ",", count});
}

void add_printed(const char *set, int places, bool scientific) {
    const std::string format = ", %." + std::to_string(places) + (scientific ? "e" : "f");
    add<double>("parse_many", set, format, 2, {Calls::bulk, "\n", INPUT_COUNT, places, scientific});
    add<double>("parse", set, format, 1, {Calls::to_end, "\n", INPUT_COUNT, places, scientific});
}

// One field in `rarity` is NA, at random, and every rival steps over it and stores a zero.
template <typename T>
Race race_with_gaps(const char *set, unsigned rarity) {
    const auto column = std::make_shared<Column<T>>(set, Layout{Calls::bulk});
    std::string text;
    std::minstd_rand random;
    for (size_t i = 0; i < INPUT_COUNT; i++) {
        if (random() % rarity == 0)
            text += "NA,", column->wanted[i] = 0;
        else
            text.append(column->text, column->starts[i], column->starts[i + 1] - column->starts[i]);
    }
    column->text = text;
    const auto read_all = [=](auto read) {
        const char *at = column->text.data(), *end = at + column->text.size();
        for (T &value : column->got) {
            const char *stop = read(at, end, value);
            at = stop == at ? (value = 0, at + 3) : stop + 1;
        }
    };
    Race race;
    race.check = [=] { return column->check(); };
    race.ours = [=] {
        for (size_t count = 0, at = 0; count < INPUT_COUNT;) {
            const lane_batch done = Lane<T>::many(&column->got[count], INPUT_COUNT - count, &column->text[at],
                                                  column->text.size() - at, ',');
            count += done.count, at += done.size;
            if (done.status != LANE_OK) column->got[count++] = 0, at += 3;
        }
    };
    race.peers = {{"from_chars", [=] { read_all([](auto &&...given) { return by_from_chars<T>(given...); }); }}};
#ifdef HAVE_FAST_FLOAT
    if constexpr (std::is_floating_point_v<T> || FAST_FLOAT_READS_INTEGERS)
        race.peers.push_back(
            {"fast_float", [=] { read_all([](auto &&...given) { return by_fast_float<T>(given...); }); }});
#endif
    return race;
}

template <typename T>
void add_gaps(const char *set) {
    for (unsigned rarity : {2, 10, 100})
        add_row("parse_many " + type_name<T>() + " " + set + ", NA 1 in " + std::to_string(rarity), 1,
                [=] { return race_with_gaps<T>(set, rarity); });
}

// The two options that a peer has too.
template <typename T, typename Ours, typename Theirs>
Race race_with_options(const std::shared_ptr<Column<T>> &column, const char *peer, Ours ours, Theirs theirs) {
    const auto read_all = [=](auto read) {
        const char *text = column->text.data(), *end = text + column->text.size();
        for (T &value : column->got) text = read(text, end, value) + 1;
    };
    return {INPUT_COUNT, [=] { read_all(ours); }, {{peer, [=] { read_all(theirs); }}}, [=] { return column->check(); }};
}

Race race_hex() {
    const auto column = std::make_shared<Column<uint64_t>>("digits", Layout{Calls::to_end});
    column->text.clear();
    for (const uint64_t value : column->wanted) {
        char digits[16];
        column->text.append(digits, std::to_chars(digits, std::end(digits), value, 16).ptr).push_back(',');
    }
    static const lane_parse_options hex = {0, 0, true, false};
    return race_with_options(
        column, "from_chars",
        [](auto text, auto end, auto &value) {
            return text + lane_parse_with_u64(&value, text, end - text, &hex).size;
        },
        [](auto text, auto end, auto &value) { return std::from_chars(text, end, value, 16).ptr; });
}

#ifdef HAVE_FAST_FLOAT
Race race_decimal_comma() {
    const auto column = std::make_shared<Column<double>>("prices", Layout{Calls::to_end, ";"});
    std::replace(column->text.begin(), column->text.end(), '.', ',');
    static const lane_parse_options comma = {',', 0, false, false};
    static const fast_float::parse_options theirs{fast_float::chars_format::general, ','};
    return race_with_options(
        column, "fast_float",
        [](auto text, auto end, auto &value) {
            return text + lane_parse_with_f64(&value, text, end - text, &comma).size;
        },
        [](auto text, auto end, auto &value) { return fast_float::from_chars_advanced(text, end, value, theirs).ptr; });
}
#endif

bool add_rows() {
    add_row("parse_with u64 digits, hex", 1, race_hex);
#ifdef HAVE_FAST_FLOAT
    add_row("parse_with f64 prices, decimal comma", 1, race_decimal_comma);
#endif
    add_sets<uint8_t>(2, {"bits"}, {});
    add_sets<int16_t>(2, {"bits"}, {});
    add_sets<int32_t>(4, {"bits", "digits", "prices", "percents"}, {"4", "12345", "-2147483648"});
    add_sets<int64_t>(3, {"bits", "digits"}, {"-9223372036854775808"});
    add_sets<uint64_t>(3, {"bits"}, {});
    add_sets<float>(2, {"bits", "prices", "coordinates"}, {"3.4028235E+38"});
    add_sets<double>(3, {"bits", "digits", "prices", "coordinates", "percents"},
                     {"4", "12345", "-1.7976931348623157e+308"});
    add_layouts<int32_t>("digits", 4);
    add_layouts<double>("coordinates", 3);
    add_layouts<double>("prices", 3);
    add_gaps<int32_t>("digits");
    add_gaps<double>("prices");
    add_printed("coordinates", 18, true);
    add_printed("coordinates", 25, true);
    add_printed("coordinates", 6, false);
    add_printed("coordinates", 25, false);
    return true;
}

const bool added = add_rows();

} // namespace
