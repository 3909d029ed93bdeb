#!/usr/bin/env python3
"""Stands in for sbatch, squeue and scancel, by the name that it is called under.

$STAND_IN/script.json may give "fates", from a task's index to what becomes of each of its tries; "meanwhile", a shell
command to run while the jobs wait; and "outages", how many calls of squeue fail. Calls are logged beside it.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

HOME = Path(os.environ["STAND_IN"])
SCRIPT = json.loads((HOME / "script.json").read_text())
PROGRAM, ARGUMENTS = Path(sys.argv[0]).name, sys.argv[1:]


def log(name, record):
    """Adds a record, and gives all so far."""
    with open(HOME / f"{name}.log", "a+") as file:
        print(json.dumps(record), file=file)
        file.seek(0)
        return [json.loads(line) for line in file]


def indices(text):
    for part in text.split(","):
        first, _, last = part.partition("-")
        yield from range(int(first), int(last or first) + 1)


def run_task(array, index, script):
    tries = log("tries", index).count(index)
    fate = (SCRIPT.get("fates", {}).get(str(index), []) + ["COMPLETED"] * tries)[tries - 1]
    status = 0
    if fate in ("COMPLETED", "forgotten", "late"):
        job = {"SLURM_ARRAY_JOB_ID": str(array), "SLURM_ARRAY_TASK_ID": str(index), "SLURMD_NODENAME": f"n{index}"}
        status = subprocess.run(["sh", *script], cwd="/", env={**os.environ, **job}).returncode
    if fate == "late":
        output = Path(script[1], f"{index}.{array}.out")
        shutil.copy(output, HOME / "late")
        (HOME / "late.path").write_text(str(output))
        output.write_text(output.read_text()[:40])
    state = "FAILED" if status else "COMPLETED" if fate == "late" else fate
    if fate != "forgotten":
        with open(HOME / "queue", "a") as queue:
            print(f"{array}|{index}|{state}|{status}:0|n{index}|QOSMaxJobsPerUserLimit|", file=queue)


calls = len(log(PROGRAM, ARGUMENTS))
if PROGRAM == "sbatch":
    if "--partition=none" in ARGUMENTS:
        sys.exit("sbatch: error: invalid partition specified: none")
    subprocess.run(SCRIPT.get("meanwhile", ":"), shell=True, check=True, stdout=sys.stderr)
    for index in indices(ARGUMENTS[-4].removeprefix("--array=")):
        run_task(100 + calls, index, ARGUMENTS[-3:])
    print(f"Welcome to node 7\n{100 + calls};far")
elif PROGRAM == "squeue":
    assert "SQUEUE_PARTITION" not in os.environ and "--clusters=far" in ARGUMENTS
    if calls <= SCRIPT.get("outages", 0):
        sys.exit("slurm_load_jobs error: Socket timed out on send/recv operation")
    if calls > 1 and (HOME / "late").exists():
        shutil.move(HOME / "late", (HOME / "late.path").read_text())
    print("CLUSTER: far\n" + (HOME / "queue").read_text())
