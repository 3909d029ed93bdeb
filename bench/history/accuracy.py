#!/usr/bin/env python3
"""Scores `lanelab detect` on generated and real series, and on folders that steady.py recorded.

The generator, the scorer and the real series are in ../shared. Exits 1 if the default rule misses a target, and 77 if
that folder is absent.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ALARMS = "false_alarms_per_1000_points"
Targets = dict[str, tuple[float, float]]
GENERATED: Targets = {"f1": (0.95, 1), ALARMS: (0, 0.2), "late_recall": (0.85, 1)}
ROUND_TRIPS: Targets = {"f1": (0.66, 1)}
STEADY: Targets = {ALARMS: (0, 1)}


def score(arguments: argparse.Namespace, folder: Path, scratch: Path) -> dict[str, float | None]:
    found = scratch / "found.csv"
    with found.open("w") as file:
        done = subprocess.run([arguments.lanelab, "detect", folder / "series.csv", "--format", "csv",
                               "--rule", arguments.rule], stdout=file, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"lanelab detect failed on {folder}")
    scorer = arguments.shared / "tools/score_changes.py"
    figures: dict[str, float | None] = json.loads(subprocess.check_output([sys.executable, scorer, folder, found]))
    return figures


def report(name: str, figures: dict[str, float | None], targets: Targets) -> bool:
    """Prints a row, and says whether it meets its targets."""
    missed = [key for key, (low, high) in targets.items()
              if (figure := figures[key]) is None or not low <= figure <= high]
    cells = [figures[key] for key in ("f1", "precision", "recall", ALARMS, "late_recall")]
    print(f"{name:14}" + "".join(f"{'-' if cell is None else format(cell, '.3f'):>11}" for cell in cells)
          + "".join(f"  missed {key}" for key in missed))
    return not missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lanelab", type=Path)
    parser.add_argument("--seeds", type=int, nargs="*", default=[3, 4, 5])
    parser.add_argument("--steady", type=Path, nargs="*", default=[], metavar="FOLDER")
    parser.add_argument("--rule", default="robust")
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[3] / "shared")
    arguments = parser.parse_args()
    if not (arguments.shared / "tools").is_dir():
        print(f"skipped: {arguments.shared} is absent")
        return 77
    with tempfile.TemporaryDirectory() as name:
        scratch, real = Path(name), arguments.shared / "data/series"
        sets = [(scratch / f"seed {seed}", GENERATED) for seed in arguments.seeds]
        for seed, (folder, _) in zip(arguments.seeds, sets):
            subprocess.run([sys.executable, arguments.shared / "tools/synth_series.py", str(seed), folder], check=True)
        sets += [(real / "rtt", ROUND_TRIPS), (real / "tcpd", {}), *((folder, STEADY) for folder in arguments.steady)]
        print(f"{'set':14}" + "".join(f"{title:>11}" for title in ("F1", "precision", "recall", "alarms", "late")))
        met = [report(folder.name, score(arguments, folder, scratch), targets if arguments.rule == "robust" else {})
               for folder, targets in sets]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
