// Checks and times each row's rivals, and prints the worst ratio first.
#include "table.hpp"

#include "turns.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fnmatch.h>
#include <lane/isa.h>

namespace {

struct Row {
    std::string name;
    double target;
    std::function<Race()> set_up;
};

struct Timed {
    Rival rival;
    lane_isa isa = LANE_ISA_COUNT; // for a peer
    double ns = 0;                 // a value
};

struct Result {
    const Row *row;
    std::vector<Timed> ours, peers; // the best instruction set first, and the fastest peer

    double ratio(size_t k) const { return peers[0].ns / ours[k].ns; }
    bool misses(size_t k) const { return ratio(k) < (k == 0 ? row->target : std::min(row->target, 2.0)); }
};

struct Settings {
    std::vector<const char *> filters;
    size_t rounds = 9;
    bool portable = false;
};

std::vector<Row> &rows() {
    static std::vector<Row> all;
    return all;
}

std::vector<lane_isa> isas_to_time(const Settings &settings) {
    std::vector<lane_isa> isas;
    for (int isa = LANE_ISA_COUNT - 1; isa >= 0; isa--)
        if (lane_isa_available() >> isa & 1 && (isa != LANE_ISA_PORTABLE || settings.portable || isas.empty()))
            isas.push_back(static_cast<lane_isa>(isa));
    return isas;
}

void run_batch(void *context, size_t index, size_t times) {
    const Timed &timed = *static_cast<Timed **>(context)[index];
    if (timed.isa != LANE_ISA_COUNT) lane_isa_restrict(1u << timed.isa);
    while (times-- > 0) timed.rival.run();
}

// The checked run is timed too, as a first estimate.
void check(Timed &timed, const Race &race, const Row &row) {
    Timed *alone = &timed;
    timed.ns = ns_a_call(run_batch, &alone, 0, 1) / static_cast<double>(race.values);
    if (race.check()) return;
    std::fprintf(stderr, "%s: %s gave a wrong answer\n", row.name.c_str(), timed.rival.name.c_str());
    std::exit(2);
}

void sort_by_speed(std::vector<Timed> &peers) {
    std::sort(peers.begin(), peers.end(), [](const Timed &a, const Timed &b) { return a.ns < b.ns; });
}

Result measure(const Row &row, const Settings &settings) {
    const Race race = row.set_up();
    Result result{&row, {}, {}};
    for (lane_isa isa : isas_to_time(settings)) result.ours.push_back({{lane_isa_name(isa), race.ours}, isa});
    for (const Rival &peer : race.peers) result.peers.push_back({peer});

    std::vector<Timed *> field;
    for (Timed &timed : result.ours) check(timed, race, row), field.push_back(&timed);
    for (Timed &timed : result.peers) check(timed, race, row);
    sort_by_speed(result.peers);
    // Peers this far behind would take most of the time and cannot be the best, so their estimate stands.
    for (Timed &timed : result.peers)
        if (timed.ns < 3 * result.peers[0].ns && field.size() < MOST_RIVALS) field.push_back(&timed);

    double ns[MOST_RIVALS];
    time_in_turns(ns, field.size(), settings.rounds, run_batch, field.data());
    for (size_t k = 0; k < field.size(); k++) field[k]->ns = ns[k] / static_cast<double>(race.values);
    sort_by_speed(result.peers);
    for (auto *side : {&result.ours, &result.peers})
        for (Timed &timed : *side) timed.rival.run = nullptr; // frees the row's arrays
    return result;
}

void print(std::vector<Result> &results) {
    std::sort(results.begin(), results.end(), [](const Result &a, const Result &b) { return a.ratio(0) < b.ratio(0); });
    std::printf("ns a value, and times faster than the best peer; ! is below the target\n\n%-48s target", "row");
    for (const Timed &timed : results[0].ours) std::printf(" %15s ", timed.rival.name.c_str());
    std::printf("  peers\n");
    for (const Result &result : results) {
        std::printf("%-48s %5.3gx", result.row->name.c_str(), result.row->target);
        for (size_t k = 0; k < result.ours.size(); k++)
            std::printf(" %7.2f %6.2fx%c", result.ours[k].ns, result.ratio(k), result.misses(k) ? '!' : ' ');
        for (const Timed &peer : result.peers) std::printf("  %s %.1f", peer.rival.name.c_str(), peer.ns);
        std::printf("\n");
    }
}

bool read_settings(Settings &settings, char **arguments) {
    for (; *arguments; arguments++) {
        const std::string flag = *arguments;
        if (flag == "--portable")
            settings.portable = true;
        else if (flag == "--filter" && arguments[1])
            settings.filters.push_back(*++arguments);
        else if (flag == "--rounds" && arguments[1])
            settings.rounds = std::strtoul(*++arguments, nullptr, 10);
        else
            return false;
    }
    if (settings.filters.empty()) settings.filters.push_back("*");
    return settings.rounds >= 1 && settings.rounds <= MOST_ROUNDS;
}

} // namespace

void add_row(const std::string &name, double target, std::function<Race()> set_up) {
    rows().push_back({name, target, std::move(set_up)});
}

int main(int, char **argv) {
    Settings settings;
    if (!read_settings(settings, argv + 1)) {
        std::fprintf(stderr, "usage: %s [--filter GLOB]... [--rounds 1-%d] [--portable]\n", argv[0], MOST_ROUNDS);
        return 2;
    }
    std::vector<Result> results;
    for (const Row &row : rows()) {
        const auto matches = [&](const char *filter) { return fnmatch(filter, row.name.c_str(), 0) == 0; };
        if (std::any_of(settings.filters.begin(), settings.filters.end(), matches))
            results.push_back(measure(row, settings));
    }
    if (results.empty()) {
        std::fprintf(stderr, "no row matches\n");
        return 2;
    }
    print(results);
}
