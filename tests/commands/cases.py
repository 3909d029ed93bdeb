"""A case to reduce, in which planted_compiler.sh finds something for each of its faults."""

import platform
import shlex
import shutil
from pathlib import Path

import pytest

ON_SSE = [pytest.mark.skipif(platform.machine() != "x86_64", reason="the planted faults are in SSE intrinsics"),
          pytest.mark.usefixtures("sse_headers")]
ON_QEMU = pytest.mark.skipif(not (shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64")),
                             reason="needs gcc-aarch64-linux-gnu and qemu-user")
PLANTED = shlex.quote(str(Path(__file__).with_name("planted_compiler.sh")))

HEADER = "// Seed: 7-scalar,sse4.1\n// Good: gcc -O0 -msse4.1\n//   Outputs: 1\n// Bad: gcc -O2 -msse4.1\n\n"
CASE = """#include <immintrin.h>
__m128i in0 = {0x1234567812345678, 0x7777777700000005};
__m128i in1 = {0x0234567812345678, 0x7777777700000009};
__m128i out0;
__m128i out1;
void test(void) {
    __m128i v1 = _mm_add_epi32(in0, in1);
    __m128i v2 = _mm_avg_epu8(v1, in0);
    __m128i v3 = _mm_cmpeq_epi32(in0, in1);
    __m128i v4 = _mm_blendv_epi8(v1, v2, v3);
    __m128i v5 = _mm_xor_si128(v4, in1);
    __m128i v6 = _mm_sub_epi16(v2, in1);
    out0 = v5;
    out1 = v6;
}
"""
