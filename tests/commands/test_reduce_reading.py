"""What `reduce` takes from a case's file, and what it refuses."""

import pytest

from cases import CASE, HEADER, ON_SSE

pytestmark = ON_SSE


def test_a_case_that_passes_as_an_editor_saved_it(work):
    wrapped = HEADER.replace("Bad: gcc -O2", "bad: gcc\n  // -O2")
    text = "// A note.\n\n" + wrapped + CASE.replace("    ", "\t")
    work.write("case.c", text.replace("\n", "\r\n").encode("utf-16"))
    done = work.lanelab("reduce", "case.c")
    assert "does not fail with these builds" in done.stdout and "gcc -O2" in done.stdout
    assert "has been edited" in done.stderr and not list(work.path.glob("*.reduced*"))


@pytest.mark.parametrize("line", [
    "Bad: touch ran", "Bad: ./gcc -O2", "Bad: gcc -fplugin=./x.so", "Bad: gcc -wrapper touch,ran", "Bad: gcc @flags",
    "Bad: gcc -B.", "Bad: clang -mllvm -O2", "Bad: gcc '-O2", "Runner: touch ran", "Runner: qemu-aarch64 -E A=B"])
def test_a_strangers_command_is_not_run(work, line):
    work.write("case.c", f"{HEADER}// {line}\n{CASE}")
    assert "not known to be harmless" in work.complaint("reduce", "case.c")
    assert not (work.path / "ran").exists()


def test_a_trusted_command_is_run(work):
    work.write("case.c", f"// Runner: env\n{HEADER}{CASE}")
    assert "does not fail" in work.lanelab("reduce", "case.c", "--trust").stdout


@pytest.mark.parametrize("case, arguments, complaint", [
    (HEADER + CASE.replace("_mm_add_epi32", "system"), [], "case.c:12: at \"system\""),
    (HEADER + CASE[:-30], [], "case.c:1"),
    (CASE, [], "name one with --cc"),
    (HEADER.replace("gcc -O2", "gcc-2 -O2") + CASE, [], "gcc-2, which is not installed"),
    ("\0\1\2", [], "not text"),
    (" " * 2 ** 21, [], "over 1 MiB"),
    (HEADER + CASE, ["--out=./case.c"], "would overwrite the case"),
    (HEADER + CASE, ["--output=case.c"], "would overwrite the case"),
    (HEADER + CASE, ["--seconds=soon"], "--seconds"),
], ids=range(9))
def test_mistakes(work, case, arguments, complaint):
    work.write("case.c", case)
    assert complaint in work.complaint("reduce", "case.c", *arguments)
    assert (work.path / "case.c").read_text() == case
