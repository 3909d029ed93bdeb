/* Other ways of doing a routine's job. A finder returns NULL if its peer has no such routine or cannot run here. */
#ifndef BENCH_SCAN_PEERS_H
#define BENCH_SCAN_PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "routines.h"

/* The only test is LANE_LESS. */
typedef size_t peer_function(const call *c);

peer_function *find_loop(const routine *r);
peer_function *find_tbb(const routine *r);
const char *tbb_version(void);

typedef enum { HIGHWAY_AVX2, HIGHWAY_AVX3_DL, HIGHWAY_AVX3_ZEN4 } highway_target;
peer_function *find_highway(const routine *r, highway_target target);
const char *highway_version(void);

#ifdef __cplusplus
}

#include <cstring>

/* Returns find(T()) for the routine's type T. */
template <class Find>
peer_function *for_type_of(const routine *r, Find find) {
    if (r->type.width > sizeof(u64)) return nullptr;
    peer_function *const by_kind_and_width[][4] = {{find(u8()), find(u16()), find(u32()), find(u64())},
                                                   {find(i8()), find(i16()), find(i32()), find(i64())},
                                                   {nullptr, nullptr, find(f32()), find(f64())}};
    return by_kind_and_width[r->type.kind][__builtin_ctzl(r->type.width)];
}

template <class T>
T value_of(const call *c) {
    T value;
    std::memcpy(&value, c->value, sizeof value);
    return value;
}

inline bool is_select_if(const routine *r) { return r->inputs == TAKES_TESTED && r->outputs == GIVES_VALUES; }
#endif

#endif
