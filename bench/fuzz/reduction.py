#!/usr/bin/env python3
"""Gives the time and size of each reduction in folders of `lanelab fuzz`, and builds each case again to check it.

It runs the commands that the folders name, so give it only your own. It exits 1 if a target is missed.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MEDIAN_SECONDS, MOST_BYTES, HANG_SECONDS = 3, 1000, 10


def outcome(argv: list[str], runner: list[str], case: Path) -> tuple[int, bytes] | None:
    """The program's status and output; None if the compiler fails or anything hangs."""
    with tempfile.TemporaryDirectory() as folder:
        limit, program = ["timeout", str(HANG_SECONDS)], f"{folder}/case"
        if subprocess.run([*limit, *argv, case, "-o", program], capture_output=True).returncode:
            return None
        run = subprocess.run([*limit, *runner, program], capture_output=True)
        return run.returncode, run.stdout


def still_fails(finding: dict[str, Any], case: Path) -> bool:
    bad = outcome(finding["bad"], finding["runner"] or [], case)
    if finding["kind"] != "wrong-code":
        return bad is None
    good = outcome(finding["good"], finding["runner"] or [], case)
    return bad is not None and good is not None and good != bad


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    times, sizes, failing = [], [], 0
    print("seconds   before    after  operations  cause")
    for folder in parser.parse_args().folders:
        for finding in json.loads((folder / "state.json").read_text())["findings"]:
            case = folder / Path(finding["file"]).name
            times.append(finding["reduce_seconds"])
            sizes.append(len(re.sub(rb"\A(//.*\n)*\n", b"", case.read_bytes())))
            fails = still_fails(finding, case)
            failing += fails
            print(f"{times[-1]:7.2f} {finding['bytes_before']:8} {sizes[-1]:8} {len(finding['operations']):11}  "
                  f"{finding['cause']}{'' if fails else '  (DOES NOT FAIL)'}")
    if not times:
        parser.error("the folders hold no findings")
    print(f"{failing} of {len(times)} cases fail alone; median {statistics.median(times):.1f} s, longest "
          f"{max(times):.1f} s; median {statistics.median(sizes):.0f} bytes, largest {max(sizes)}")
    return int(failing < len(times) or statistics.median(times) > MEDIAN_SECONDS or max(sizes) >= MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
