// One fibre's stack, and the switches to and from it.
#pragma once

#include <cstdlib>
#include <memory>
#include <ucontext.h>

#if defined(__SANITIZE_ADDRESS__)
#define FIBRES_UNDER_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define FIBRES_UNDER_ASAN
#endif
#endif

#ifdef FIBRES_UNDER_ASAN
#include <sanitizer/common_interface_defs.h>
#endif

namespace fibres {

class Stack {
  public:
    // `body` never returns.
    explicit Stack(void (*function)()) : body(function) {
        if (getcontext(&context) != 0) abort();
        context.uc_stack = {};
        context.uc_stack.ss_sp = memory.get();
        context.uc_stack.ss_size = size;
        makecontext(&context, begin, 0);
    }

    void enter() {
        entered = this;
        switch_between(scheduler, context, {memory.get(), size}, nullptr);
    }

    void leave() { switch_between(context, scheduler, scheduler_extent, &scheduler_extent); }

  private:
    struct Extent {
        const void *bottom;
        size_t size;
    };

    static constexpr size_t size = 32 << 10;
    static inline Stack *entered;
    static inline ucontext_t scheduler;
    static inline Extent scheduler_extent;

    void (*body)();
    std::unique_ptr<char[]> memory{new char[size]};
    ucontext_t context = {};

    static void begin() {
        arrive(nullptr, &scheduler_extent);
        entered->body();
    }

    // AddressSanitizer must be told which stack is in use.
    static void switch_between(ucontext_t &from, ucontext_t &to, [[maybe_unused]] Extent target, Extent *came_from) {
        void *fake_stack = nullptr;
#ifdef FIBRES_UNDER_ASAN
        __sanitizer_start_switch_fiber(&fake_stack, target.bottom, target.size);
#endif
        if (swapcontext(&from, &to) != 0) abort();
        arrive(fake_stack, came_from);
    }

    static void arrive([[maybe_unused]] void *fake_stack, [[maybe_unused]] Extent *came_from) {
#ifdef FIBRES_UNDER_ASAN
        Extent previous;
        __sanitizer_finish_switch_fiber(fake_stack, &previous.bottom, &previous.size);
        if (came_from) *came_from = previous;
#endif
    }
};

} // namespace fibres
