#include "fibres.h"

#include "stack.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <numeric>
#include <random>
#include <vector>

namespace fibres {
namespace {

enum class Waits { nothing, warp, block, ever };

struct Warp;
struct Block;

struct Lane {
    std::unique_ptr<Stack> stack;
    uint32_t thread = 0;
    Waits waits = Waits::nothing;
    std::vector<std::pair<void *, const void *>> copies;
};

struct Warp {
    Block *block = nullptr;
    Lane lanes[warp_lanes];
    uint32_t offered[warp_lanes] = {}, shared[warp_lanes] = {};
    Waits waits = Waits::nothing;
    uint64_t priority = 0;
    uint64_t progress_seen = 0, progress_polled = 0;
    bool sleeps = false;
};

struct Block {
    uint32_t index;
    std::vector<Warp> warps;
    std::vector<uint8_t> memory;
};

std::mt19937_64 dice; // NOLINT(cert-msc32-c,cert-msc51-cpp)
const std::function<void()> *running_kernel;
Warp *this_warp;
Lane *this_lane;
uint64_t progress;

void suspend(Waits waits) {
    this_lane->waits = waits;
    this_lane->stack->leave();
}

// A stack outlives its thread, and starts over for the next one.
void run_threads() {
    for (;;) {
        (*running_kernel)();
        suspend(Waits::ever);
    }
}

// Runs each lane, in a random order, to the next point at which it must wait or may give way.
void step(Warp &warp) {
    this_warp = &warp;
    auto first = static_cast<uint32_t>(dice()), stride = static_cast<uint32_t>(dice()) | 1;
    for (uint32_t i = 0; i < warp_lanes; i++) {
        this_lane = &warp.lanes[(first + i * stride) % warp_lanes];
        if (this_lane->waits == Waits::nothing) this_lane->stack->enter();
    }
    Waits waits = warp.lanes[0].waits;
    bool agreed = true;
    for (const Lane &lane : warp.lanes) {
        if (lane.waits == Waits::nothing) return;
        agreed &= lane.waits == waits;
    }
    if (!agreed) fail("deadlock: the lanes of a warp wait at different barriers");
    warp.waits = waits;
}

void release(Warp &warp) {
    warp.waits = Waits::nothing;
    for (Lane &lane : warp.lanes) lane.waits = Waits::nothing;
}

bool all_wait_for(const Block &block, Waits waits) {
    return std::all_of(block.warps.begin(), block.warps.end(), [&](const Warp &warp) { return warp.waits == waits; });
}

class Grid {
  public:
    Grid(uint32_t skipped, uint32_t blocks, uint32_t threads, size_t shared_bytes)
        : warps_per_block(threads / warp_lanes), memory_size(shared_bytes), unstarted(blocks - skipped) {
        std::iota(unstarted.begin(), unstarted.end(), skipped);
        std::shuffle(unstarted.begin(), unstarted.end(), dice);
    }

    void run() {
        while (!unstarted.empty() || !resident.empty()) {
            while (!unstarted.empty() && resident.size() < room) start_block();
            Warp &warp = most_favoured();
            warp.sleeps = false;
            do advance(warp);
            while (can_run(warp) && dice() % patience != 0 && progress == warp.progress_seen);
            if (dice() % fickleness == 0) warp.priority = dice();
            if (all_wait_for(*warp.block, Waits::ever)) retire(*warp.block);
        }
    }

  private:
    // Each launch has a temper of its own. A warp with a low priority runs only when all others are stuck.
    const size_t room = size_t{1} << dice() % 10;
    const uint64_t patience = uint64_t{1} << dice() % 6, fickleness = uint64_t{1} << dice() % 6;
    const bool favours_newest = dice() % 4 == 0;

    uint32_t warps_per_block;
    size_t memory_size;
    std::vector<uint32_t> unstarted;
    std::list<Block> resident;

    static std::vector<std::unique_ptr<Stack>> &spare_stacks() {
        static std::vector<std::unique_ptr<Stack>> spares;
        return spares;
    }

    static bool can_run(const Warp &warp) {
        return warp.waits == Waits::nothing && !(warp.sleeps && warp.progress_polled == progress);
    }

    static void advance(Warp &warp) {
        warp.progress_seen = progress;
        step(warp);
        if (warp.waits == Waits::warp) {
            std::copy(std::begin(warp.offered), std::end(warp.offered), warp.shared);
            release(warp);
        }
        if (warp.waits == Waits::block && all_wait_for(*warp.block, Waits::block))
            for (Warp &each : warp.block->warps) release(each);
    }

    Warp &most_favoured() {
        Warp *best = nullptr;
        for (Block &block : resident)
            for (Warp &warp : block.warps)
                if (can_run(warp) && (!best || warp.priority > best->priority)) best = &warp;
        if (!best) fail("deadlock: every warp waits for another");
        return *best;
    }

    void start_block() {
        resident.push_back({unstarted.back(), std::vector<Warp>(warps_per_block), std::vector<uint8_t>(memory_size)});
        unstarted.pop_back();
        Block &block = resident.back();
        std::generate(block.memory.begin(), block.memory.end(), std::ref(dice));
        uint32_t thread = 0;
        for (Warp &warp : block.warps) {
            warp.block = &block;
            warp.priority = favours_newest ? ~uint64_t{0} - dice() % 8 : dice();
            for (Lane &lane : warp.lanes) {
                if (spare_stacks().empty()) spare_stacks().push_back(std::make_unique<Stack>(run_threads));
                lane.stack = std::move(spare_stacks().back());
                spare_stacks().pop_back();
                lane.thread = thread++;
            }
        }
    }

    void retire(Block &block) {
        for (Warp &warp : block.warps)
            for (Lane &lane : warp.lanes) spare_stacks().push_back(std::move(lane.stack));
        resident.remove_if([&](const Block &each) { return &each == &block; });
    }
};

} // namespace

void seed(uint64_t value) { dice.seed(value); }

void run_grid(const std::function<void()> &kernel, uint32_t blocks, uint32_t threads, size_t shared_bytes) {
    constexpr size_t most_shared_bytes = 48 << 10;
    if (blocks == 0 || threads % warp_lanes != 0 || shared_bytes > most_shared_bytes) fail("no GPU takes this launch");
    running_kernel = &kernel;
    Grid(skip_blocks ? skip_blocks(blocks) : 0, blocks, threads, shared_bytes).run();
    running_kernel = nullptr;
}

uint32_t thread_index() { return this_lane->thread; }
uint32_t block_index() { return this_warp->block->index; }
uint8_t *shared_memory() { return this_warp->block->memory.data(); }
void sync_block() { suspend(Waits::block); }

const uint32_t *share_with_warp(uint32_t word) {
    this_warp->offered[this_lane->thread % warp_lanes] = word;
    suspend(Waits::warp);
    return this_warp->shared;
}

void start_copy(void *shared, const void *global) {
    if ((reinterpret_cast<uintptr_t>(shared) | reinterpret_cast<uintptr_t>(global)) % 16 != 0)
        fail("a copy is misaligned");
    this_lane->copies.emplace_back(shared, global);
}

void finish_copies() {
    for (auto [shared, global] : this_lane->copies) memcpy(shared, global, 16);
    this_lane->copies.clear();
}

void offer_turn() { suspend(Waits::nothing); }
void note_progress() { progress++; }

// It sleeps only if nothing has been stored since it last came here, or it could miss a store made after its poll.
void wait_for_progress() {
    if (this_lane->thread % warp_lanes == 0) {
        this_warp->sleeps = this_warp->progress_polled == progress;
        this_warp->progress_polled = progress;
    }
    offer_turn();
}

} // namespace fibres
