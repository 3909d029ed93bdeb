#include "dispatch/cpu.h"

#include "dispatch/dispatch.h"

#if LANE_BUILDS_X86

#include <cpuid.h>
#include <stdbool.h>

typedef struct {
    unsigned eax, ebx, ecx, edx;
} cpuid_leaf;

/* All zeros for a leaf that this processor lacks. */
static cpuid_leaf read_leaf(unsigned leaf, unsigned subleaf) {
    cpuid_leaf result = {0};
    __get_cpuid_count(leaf, subleaf, &result.eax, &result.ebx, &result.ecx, &result.edx);
    return result;
}

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static unsigned registers_the_system_saves(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

/* Keep these in step with the flags in cmake/Kernels.cmake. */
unsigned lane_cpu_isas(void) {
    enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };
    cpuid_leaf basic = read_leaf(1, 0), extended = read_leaf(7, 0), amd = read_leaf(0x80000001, 0);

    bool avx2 = has_all(basic.ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C | bit_POPCNT | bit_MOVBE) &&
                has_all(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2) && has_all(amd.ecx, bit_LZCNT) &&
                has_all(registers_the_system_saves(), SAVES_YMM);
    bool avx512 = avx2 &&
                  has_all(extended.ebx,
                          bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL | bit_AVX512IFMA) &&
                  has_all(extended.ecx, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512VNNI | bit_AVX512BITALG |
                                            bit_AVX512VPOPCNTDQ | bit_GFNI) &&
                  has_all(registers_the_system_saves(), SAVES_ZMM);
    return 1u << LANE_ISA_PORTABLE | (unsigned)avx2 << LANE_ISA_AVX2 | (unsigned)avx512 << LANE_ISA_AVX512;
}

static size_t largest_cache_in(unsigned leaf) {
    enum { MOST_CACHES = 8, KIND_BITS = 0x1F };
    size_t largest = 0;
    for (unsigned index = 0; index < MOST_CACHES; index++) {
        cpuid_leaf cache = read_leaf(leaf, index);
        if ((cache.eax & KIND_BITS) == 0) break;
        size_t ways = (cache.ebx >> 22) + 1, partitions = (cache.ebx >> 12 & 0x3FF) + 1;
        size_t line = (cache.ebx & 0xFFF) + 1, sets = (size_t)cache.ecx + 1;
        size_t size = ways * partitions * line * sets;
        if (size > largest) largest = size;
    }
    return largest;
}

size_t lane_cpu_cache_bytes(void) {
    const unsigned intel_leaf = 4, amd_leaf = 0x8000001D;
    size_t size = largest_cache_in(intel_leaf);
    return size ? size : largest_cache_in(amd_leaf);
}

#else

/* Every 64-bit Arm processor has NEON. */
unsigned lane_cpu_isas(void) { return 1u << LANE_ISA_PORTABLE | (unsigned)LANE_BUILDS_NEON << LANE_ISA_NEON; }

size_t lane_cpu_cache_bytes(void) { return 0; }

#endif
