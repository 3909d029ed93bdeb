"""Histories with known steps, for the watcher's tests."""

import hashlib
import json
import random

REPOSITORY = "https://forge.invalid/team/project"


def commit(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def levels(*steps, noise=0.004, seed=0):
    """A function from a commit's number to a value. `steps` are a first level, and then (number, level) pairs."""

    def value(number):
        level = [steps[0], *(level for start, level in steps[1:] if start <= number)][-1]
        return level * (1 + random.Random(f"{seed} {number}").gauss(0, noise))

    return value


def record(work, numbers, benchmarks, *options, subject="Change", repository=REPOSITORY):
    """`benchmarks` maps a name, or a name and a unit, to a function from `levels`."""
    runs = []
    for number in numbers:
        keys = [(key, "ns/iter") if isinstance(key, str) else key for key in benchmarks]
        values = [value(number) for value in benchmarks.values()]
        benches = [{"name": name, "unit": unit, "value": value} for (name, unit), value in zip(keys, values)]
        about = {"id": commit(number), "message": f"{subject} {number}"}
        date = (1_700_000_000 + 3600 * number) * 1000
        runs.append({"commit": about, "date": date, "tool": "cargo", "benches": benches})
    data = {"lastUpdate": 1, "repoUrl": repository, "entries": {"Benchmark": runs}}
    work.lanelab("record", work.write("data.js", f"window.BENCHMARK_DATA = {json.dumps(data)}"), *options)


def detect(work, *options):
    """The JSON, once the exit status is known to agree with it."""
    done = work.lanelab("detect", "--format=json", *options, status=(0, 1))
    data = json.loads(done.stdout)
    assert done.returncode == any(finding["open"] for finding in data["findings"])
    return data


def findings(work, *options):
    """Oldest first."""
    return detect(work, *options)["findings"][::-1]


def statuses(work, *options):
    numbers = {commit(number): number for number in range(300)}
    return [(numbers[found["commit"]], found["kind"], found["status"]) for found in findings(work, *options)]
