"""CI's check that includes point one way."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[2] / ".ci/includes.py"
HEADERS = ["lab/base/a.h", "lab/cli/a.h", "lab/fuzz/a.h", "lib/simd/a.h", "lib/text/a.h", "harness/a.h",
           "include/lane/a.h", "tests/a.h"]


@pytest.mark.parametrize("source, include, objection", [
    ("lab/cli/b.c", '"base/a.h"', ""),
    ("lab/base/b.c", "<harness/a.h>", ""),
    ("lab/base/b.c", "<lane/a.h>", ""),
    ("lib/text/deep/b.c", '"simd/a.h"', ""),
    ("lab/base/b.c", '"cli/a.h"', "lab/cli is not below lab/base"),
    ("lab/base/b.c", '"../cli/a.h"', "lab/cli is not below lab/base"),
    ("lab/profile/b.c", '"fuzz/a.h"', "lab/fuzz is not below lab/profile"),
    ("lab/base/b.c", '"text/a.h"', "through its public headers"),
    ("lab/base/b.c", "<tests/a.h>", "tests is not below lab/base"),
    ("lib/simd/b.h", '"text/a.h"', "lib/text is not below lib/simd"),
    ("lib/text/b.c", '"base/a.h"', "liblane must build without the lab"),
    ("harness/b.c", "<lane/a.h>", "the harness must build without liblane"),
    ("lab/new/b.c", "<stdio.h>", "has no place among the layers"),
])
def test_direction(tmp_path, source, include, objection):
    for name, text in {**dict.fromkeys(HEADERS, ""), source: f"#include {include}\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    done = subprocess.run([sys.executable, CHECK], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == bool(objection)
    assert objection in done.stderr
