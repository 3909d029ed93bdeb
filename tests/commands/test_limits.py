"""Each limit that the docs state, just under and just over, with memory and CPU time capped."""

import json
from typing import Callable, NamedTuple

import pytest

from cases import CASE, HEADER
from pulls import SETTINGS, with_branch
from recording import ratio, results
from scene import THOROUGHNESS
from workspace import CFLAGS, bench

MIB, GIB = 1 << 20, 1 << 30
pytestmark = pytest.mark.skipif(bool(CFLAGS), reason="a sanitizer's address space cannot be capped")


def padded(text, size):
    """A shell command that prints `text` and then blank lines, `size` bytes in all."""
    return f"{{ cat {text}; yes '{' ' * 999}'; }} | head -c {size}"


def big_file(work, size):
    return f"{padded(work.write('r.json', results(1)), size)} | lanelab show -"


def big_comparison(work, size):
    return f"{padded(work.write('r.json', ratio('a', 'b', 1)), size)} | lanelab show -"


def deep_file(work, depth):
    deep = json.dumps({"lanelab": 1, "more": "DEEP", "results": json.loads(results(1))["results"]})
    return "lanelab show " + work.write("r.json", deep.replace('"DEEP"', "[" * depth + "]" * depth))


def long_table(work, rows):
    return f"{{ echo series,index,value; yes a,1,1 | head -n {rows}; }} | lanelab detect -"


def printed(work, size):
    return f"lanelab ab --check-stdout --commands 'head -c {size} /dev/zero' 'false'"


def harness_output(work, size):
    output = f"char *zeros = calloc({size} - 4, 1); lane_bench_output(b, zeros, {size} - 4)"
    return f"lanelab ab {work.compile('a', bench('one', before=output))} ./a --time=0.01"


def grid(work, points):
    numbers = ",".join(map(str, range(1000)))
    program = work.compile("a", bench("one", axes=f', LANE_INTS("x", {numbers}), LANE_INTS("y", 0)'))
    return f"lanelab run {program} --axis y=$(seq -s, {-(-points // 1000)}) --filter=one/x=7/y=7 --time=0.01"


def shards(work, count):
    return f"lanelab run {work.compile('a', bench('one'))} --shard=1/{count} --time=0.01"


def comment(work, text):
    with_branch(work, SETTINGS + "[targets]\n" + "".join(f"t{number} = runner\n" for number in range(11)))
    return "lanelab bot accept " + work.write("comment.md", text)


def targets(work, count):
    return comment(work, "/lanelab" + "".join(f" -t{number}" for number in range(count)))


def block(work, size):
    return comment(work, "/lanelab\n```c\n" + "LANE_BENCH(one, b) {}".ljust(size - 1) + "\n```\n")


def case_file(work, size):
    return "lanelab reduce " + work.write("case.c", (HEADER + CASE).ljust(size))


def case_values(work, count):
    chain = "".join(f"    __m128i v{at + 1} = _mm_add_epi32(v{at}, in0);\n" for at in range(6, count - 2))
    text = CASE.replace("    out0 =", chain + "    out0 =").replace("out1 = v6", f"out1 = v{count - 2}")
    return "lanelab reduce " + work.write("case.c", HEADER + text)


def compilers(work, count):
    return "lanelab fuzz " + " ".join(f"--cc='false {number}'" for number in range(count))


class Limit(NamedTuple):
    line: Callable
    under: int
    over: int
    refusal: str
    memory: int = 512 * MIB  # a limit that needs more is slow too


LIMITS = [Limit(big_file, GIB - MIB, GIB + 1, "over 1 GiB", 3 * GIB),
          Limit(big_comparison, 256 * MIB, 256 * MIB + 1, "over 256 MiB", GIB),
          Limit(deep_file, 64, 66, "nesting too deep"),
          Limit(long_table, 200_000_000, 200_000_001, "over 200 million rows", 12 * GIB),
          Limit(printed, GIB - MIB, GIB + 1, "limit of 1 GiB", 4 * GIB),
          Limit(harness_output, 4 * GIB - MIB, 4 * GIB + 1, "limit of 4 GiB", 13 * GIB),
          Limit(grid, 1_000_000, 1_000_001, "more than 1000000 cases"),
          Limit(shards, 10_000, 10_001, "up to 10000"),
          Limit(targets, 10, 11, "room for 10 targets"),
          Limit(block, 40_000, 40_001, "over 40000 bytes"),
          Limit(case_file, MIB, MIB + 1, "over 1 MiB"),
          Limit(case_values, 1000, 1001, "at most 1000"),
          Limit(compilers, 64, 65, "at most 64"),
          Limit(lambda work, jobs: f"lanelab fuzz --cc=false --jobs={jobs}", 512, 513, "--jobs")]


def capped(work, line, memory):
    work.env["PATH"] = f"{work.program.parent}:{work.env['PATH']}"
    done = work.run("prlimit", f"--as={memory}", "--cpu=120", "sh", "-c", line, status=(0, 1, 2))
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("is_over", [False, True], ids=["under", "over"])
@pytest.mark.parametrize("limit", [limit for limit in LIMITS if THOROUGHNESS or limit.memory < GIB],
                         ids=lambda limit: limit.refusal)
def test_a_limit_is_where_the_docs_put_it(work, sse_headers, limit, is_over):
    status, said = capped(work, limit.line(work, limit.over if is_over else limit.under), limit.memory)
    assert (limit.refusal in said) == is_over and "out of memory" not in said
    assert status == 2 or not is_over


def test_running_out_of_memory_is_trouble_and_no_crash(work):
    status, said = capped(work, "lanelab show /dev/zero", 256 * MIB)
    assert status == 2 and "out of memory" in said
