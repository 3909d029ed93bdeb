// Random inputs that reach the corners: special values, long runs, and shares from none to all.
#pragma once

#include "oracle.h"

template <class T>
T any_item(Dice &dice) {
    uint64_t words[2] = {dice.bits(), dice.bits()};
    T value;
    memcpy(&value, words, sizeof value);
    return value;
}

template <class T>
T special_item(Dice &dice) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>) {
        T magnitude = dice.one_of<T>({0, 0, 1, Limits::denorm_min(), Limits::max(), Limits::infinity(), NAN});
        return dice.chance(0.5) ? magnitude : -magnitude;
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(dice.one_of<uint64_t>({0, 0x80, Limits::max(), Limits::max() / 2}) + dice.below(3) - 1);
    } else {
        return {};
    }
}

// Whole numbers, so that every order of summing gives the same, and now and then one that is not finite.
template <class T>
T exact_addend(Dice &dice, size_t n) {
    if (dice.below(4 * n) == 0) return dice.one_of<T>({INFINITY, -INFINITY, NAN});
    return static_cast<T>(dice.below(17)) - 8;
}

// The spread widens along the array, so that new extremes turn up all the way.
template <class T>
T widening_item(Dice &dice, size_t i, size_t n) {
    double offset = (dice.fraction() - 0.5) * 0.999 * static_cast<double>(i) / static_cast<double>(n);
    if constexpr (std::is_floating_point_v<T>) {
        if (dice.below(n) == 0) return special_item<T>(dice);
        return i < n / 4 ? std::copysign(T{0}, static_cast<T>(offset)) : static_cast<T>(offset);
    } else {
        double low = std::numeric_limits<T>::min(), high = static_cast<double>(std::numeric_limits<T>::max());
        return static_cast<T>((low + high) / 2 + offset * (high - low));
    }
}

template <class T>
Input make_scan_input(const Operation &operation, size_t n, Dice &dice) {
    Input input = {n, {}, {}, LANE_LESS, {}};
    bool widens = operation.family != Family::sum && dice.chance(0.8);
    for (size_t i = 0; i < n; i++) {
        if (widens)
            append(input.x, widening_item<T>(dice, i, n));
        else if (operation.family != Family::sum)
            append(input.x, special_item<T>(dice));
        else if constexpr (std::is_floating_point_v<T>)
            append(input.x, exact_addend<T>(dice, n));
        else
            append(input.x, any_item<T>(dice));
    }
    return input;
}

template <class T>
Input make_selection_input(const Operation &operation, size_t n, Dice &dice) {
    double special = dice.one_of({0.0, 0.3, 1.0});
    auto draw = [&] { return dice.chance(special) ? special_item<T>(dice) : any_item<T>(dice); };
    double change = operation.by_flags ? 1 : dice.one_of({0.0, 0.0002, 0.02, 0.5, 0.999, 1.0, 1.0});
    double share = dice.one_of({0.0, 0.0002, 0.02, 0.54, 0.54, 0.98, 0.9998, 1.0});

    Input input = {n, {}, {}, static_cast<lane_test>(dice.below(6)), {}};
    T value = draw(), current = draw();
    append(input.value, value);
    for (size_t i = 0; i < n; i++) {
        if (dice.chance(change)) current = dice.chance(special / 4) ? value : draw();
        append(input.x, current);
        if (operation.by_flags) input.flags.push_back(dice.chance(share) ? 1 + dice.below(255) : 0);
    }
    return input;
}
