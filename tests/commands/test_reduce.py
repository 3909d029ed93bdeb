"""`reduce` on a saved case, with a compiler whose fault is planted."""

import json
import re
import shutil
import signal

import pytest

from cases import CASE, HEADER, ON_QEMU, ON_SSE, PLANTED
from workspace import wait_for

pytestmark = ON_SSE


def planted(fault):
    return f"{PLANTED} {fault} -O2"


def reduce(work, bad, seconds=600):
    work.write("case.c", HEADER + CASE)
    options = ["--cc", bad, "--cc=gcc -O0", "--format=json", f"--seconds={seconds}"]
    done = work.lanelab("reduce", "case.c", *options, status=1)
    finding, = json.loads(done.stdout)["findings"]
    assert (work.path / "case.c").read_text() == HEADER + CASE
    return finding


def output(work, argv, path):
    work.run(*argv, path, "-o", "program")
    return work.run("./program").stdout.strip()


def test_wrong_code_shrinks_to_its_operations(work):
    finding = reduce(work, planted("select") + " '-DNOTE=*/\n\\'")
    assert finding["cause"] == "blendv, cmpeq" and len(finding["operations"]) == 2 and finding["bytes_after"] < 600
    assert finding["file"] == str(work.path / "case.reduced.c") and finding["seed"] == "7"
    assert output(work, finding["good"], finding["file"]) == finding["good_output"] != finding["bad_output"]
    assert output(work, finding["bad"], finding["file"]) == finding["bad_output"]
    assert set(finding["good_output"]) <= set("01 ") and finding["good"] == ["gcc", "-O0", "-msse4.1"]
    assert "blendv" in finding["good_listing"] and "pcmpeq" in finding["bad_listing"]
    header = finding["source"].split("\n\n")[0]
    assert all(line.startswith("// ") for line in header.splitlines())
    assert re.search(r"lanelab \d.*Seed: 7-scalar,sse4.1.*KiB to .* s\n.*Good: gcc.*Outputs: .*Bad: ", header, re.S)


def test_a_crash_shrinks_and_the_flags_are_cut(work):
    work.write("case.reduced.c", "mine")
    finding = reduce(work, planted("crash"))
    assert (finding["kind"], finding["operations"]) == ("crash", ["_mm_avg_epu8"])
    assert "-msse4.1" not in finding["bad"] and finding["file"].endswith("case.reduced-2.c")
    assert (work.path / "case.reduced.c").read_text() == "mine"


def test_batches_still_serve_when_none_shows_the_first_test(work):
    work.write("cc", 'for word; do case $word in *.c) grep -q "void test(" "$word" && echo >>alone\n'
                     'grep -q test_0 "$word" && ! grep -q test_1 "$word" && grep -q _mm_sub "$word" && exec gcc "$@"\n'
                     f'esac; done; exec {PLANTED} select "$@"\n')
    assert reduce(work, "sh cc -O2")["cause"] == "blendv, cmpeq"
    assert len((work.path / "alone").read_text()) < 30, "one candidate a call takes over 70"


def test_the_time_limit_keeps_a_case_that_fails(work):
    finding = reduce(work, planted("select"), seconds=1e-6)
    assert finding["cut_short"] and "stopped early" in finding["source"] and len(finding["operations"]) == 6


@pytest.mark.parametrize("compiler, cure, culprit", [
    ("gcc", "-fdisable-rtl-combine", "the pass rtl-combine; -fdisable-rtl-combine cures it"),
    ("gcc", "-fno-tree-sink", "the flag -ftree-sink; -fno-tree-sink cures it"),
    ("clang", "-opt-bisect-limit=[0-5]", "the pass .+; -mllvm -opt-bisect-limit=5 stops just before it"),
])
def test_the_pass_at_fault_is_named(work, compiler, cure, culprit):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    work.write("cc", f'case " $* " in *" "{cure}" "*) exec {compiler} "$@";; esac\n'
                     f'REAL_CC={compiler} exec {PLANTED} select "$@"\n')
    assert re.fullmatch(culprit, reduce(work, "sh cc -O2", seconds=1e-6)["culprit"])


@ON_QEMU
def test_neon_shrinks_under_an_emulator(work):
    work.write("case.c", "uint8x16_t in0 = {1, 2, 3};\nuint8x16_t in1 = {7, 7, 7};\nuint8x16_t out0;\n"
                         "void test(void) { uint8x16_t v1 = veorq_u8(in0, in1); uint8x16_t v2 = vhaddq_u8(v1, in0);\n"
                         "uint8x16_t v3 = vaddq_u8(v2, in1); out0 = v3; }")
    work.env["REAL_CC"] = "aarch64-linux-gnu-gcc"
    options = ["--cc=aarch64-linux-gnu-gcc -O1", "--cc", planted("round"), "--runner=qemu-aarch64", "--seconds=600"]
    [finding] = json.loads(work.lanelab("reduce", "case.c", *options, "--format=json", status=1).stdout)["findings"]
    assert finding["operations"] == ["vhadd_s8"] and finding["bytes_after"] < 600
    assert {finding["good_output"].count("00"), finding["bad_output"].count("00")} == {7, 8}
    assert all(name in finding["good_listing"] + finding["bad_listing"] for name in ("shadd", "srhadd"))


def test_ctrl_c_keeps_the_best_so_far(work):
    """The compiler stalls at the first batch without the subtraction, which comes after one step."""
    work.write("case.c", HEADER + CASE)
    work.write("stall", "#!/bin/sh\nfor word; do case $word in *.c)\n"
               "grep -q blendv \"$word\" && ! grep -q _mm_sub \"$word\" && ! grep -q test_ \"$word\" &&\n"
               f"touch stalled && sleep 600;; esac; done\nexec {planted('select')} \"$@\"\n")
    with work.start(work.program, "reduce", "case.c", "--cc=sh stall -O2", "--cc=gcc -O0", "--seconds=600") as process:
        wait_for((work.path / "stalled").exists)
        process.send_signal(signal.SIGINT)
        assert "stopped early" in process.communicate()[0]
    assert process.returncode == -signal.SIGINT and "_mm_sub" not in (work.path / "case.reduced.c").read_text()
