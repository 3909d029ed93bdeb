"""The manual's C, C++ and CUDA, built with warnings as errors.

A sample is a program, or a benchmark, or definitions or statements, which get a main() and the usual headers.
Each is run, and must print just what its `prints` comments say. One that starts with a file's path in a comment is
compiled at the end of that file, if it exists, and one that quotes the sources is left to their own build.
"""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from pages import CODE, Sample, blocks_in, each, sources
from workspace import BUILD, CFLAGS, SOURCE

WARNINGS = "-Wall -Wextra -Wshadow -Wformat=2 -Werror".split()
LINKING = [f"-I{BUILD}/include", f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib",
           "-llanelab-bench", "-llane", "-lm", "-pthread"]
USUAL_HEADERS = "".join(f"#include <{name}.h>\n" for name in "lane/lane stdint stdio stdlib string".split())
# A directive, or a function from its first line to the brace that closes it.
OUTSIDE_MAIN = re.compile(r"^#.*\n|^(?!(?:if|for|while|switch)\b)\w[^=;\n]*\) \{(?:.*\}\n|\n(?: .*\n|\n)*\}\n)", re.M)


def as_program(text):
    if re.search(r"\bmain\(|LANE_BENCH\(", text):
        return text
    outside = OUTSIDE_MAIN.findall(text)
    if outside and text.endswith(outside[-1]):
        return f"{USUAL_HEADERS}{text}int main(void) {{}}\n"
    return f"{USUAL_HEADERS}{''.join(outside)}int main(void) {{\n{OUTSIDE_MAIN.sub('', text)}}}\n"


def stated_output(text):
    """A fuzzer's case gives its own in its header."""
    return re.findall(r"/\* prints (.*?) \*/", text) or re.findall(r"// Good:.*\n.*\n// +Outputs: (.*)", text)


def is_quotation(text):
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return any(all(line in source for line in lines) for source in sources().values())


def compile_within(work, path, text):
    """A template is built for many types, and the last is a float where any is. A new file is built as its folder."""
    is_new = not (SOURCE / path).exists()
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    entry = [entry for entry in entries if path in entry["command"]
             or is_new and Path(entry["file"]).parent == (SOURCE / path).parent][-1]
    command = shlex.split(entry["command"])
    source = work.path / work.write("within.c", text if is_new else f'#include "{SOURCE / path}"\n{text}')
    work.run(*command[:command.index("-o")], "-fsyntax-only", "-Werror", "-Wno-missing-prototypes", "-Wno-unused",
             "-Wno-unused-command-line-argument", source, folder=entry["directory"])


def compile_for_cuda(work, sample):
    nvcc = shutil.which("nvcc") or pytest.skip("nvcc is not installed")
    source = work.write("sample.cu" if sample.language == "cuda" else "sample.c", sample.text)
    work.run(nvcc, "-c", f"-I{SOURCE}/include", "-Werror=all-warnings", f"-Xcompiler={','.join(WARNINGS)}", source)


def build_and_run(work, sample):
    needs_avx512 = "immintrin.h" in sample.text
    if needs_avx512 and "avx512bw" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this processor has no AVX-512")
    compiler = [os.environ.get("CC", "cc"), "-std=gnu11"] if sample.language == "c" else \
        [os.environ.get("CXX", "c++"), "-std=c++17"]
    source = work.write(f"sample.{sample.language}", as_program(sample.text))
    work.run(*compiler, "-O2", *["-march=native"] * needs_avx512, *WARNINGS, *CFLAGS, source, *LINKING, "-o", "sample")
    if "LANE_BENCH(" in sample.text:
        assert work.measure("run", "./sample")["results"]
    else:
        assert work.run("./sample").stdout.splitlines() == stated_output(sample.text)


def check(work, sample):
    assert not re.search(r"/[*/](?! prints ).*\w ==? -?\d[\d.]*(,|;| \*/|$)", sample.text, re.M), \
        "a result that is stated is checked only as /* prints ... */"
    if within := re.match(r"/\* (\S+/\S+\.[ch]) \*/\n", sample.text):
        if not is_quotation(sample.text[within.end():]):
            compile_within(work, within[1], sample.text)
    elif sample.language == "cuda" or "lane/cuda.h" in sample.text:
        compile_for_cuda(work, sample)
    elif "main(" in sample.text or not is_quotation(sample.text):
        build_and_run(work, sample)


@each(blocks_in(CODE))
def test_a_sample_builds_and_runs(sample, work):
    check(work, sample)


@pytest.mark.parametrize("text", ["int unused;\n", 'puts("1"); /* prints 2 */\n', "abort(); abort();\n",
                                  "(void)1; /* size = 2 */\n", "/* lab/cli/main.c */\nint x = absent;\n"])
def test_a_wrong_sample_fails(text, work):
    with pytest.raises(AssertionError):
        check(work, Sample("", "c", text))
