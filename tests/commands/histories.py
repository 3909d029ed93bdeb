"""Histories with known steps."""

import hashlib
import json
import random
from datetime import datetime, timedelta, timezone

REPOSITORY = "https://forge.invalid/team/project"


def commit(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def levels(*steps, noise=0.004, seed=0):
    """A function from a commit's number to a value. `steps` are a first level, and then (number, level) pairs."""

    def value(number):
        level = [steps[0], *(level for start, level in steps[1:] if start <= number)][-1]
        return level * (1 + random.Random(f"{seed} {number}").gauss(0, noise))

    return value


def record_runs(work, runs, *options, repository=REPOSITORY, tool="customSmallerIsBetter"):
    """Through a github-action-benchmark file. A run is a hash, a subject, a date and each (name, value, unit)."""
    entries = [{"commit": {"id": label, "message": subject, "timestamp": date.isoformat()},
                "date": int(1000 * date.timestamp()), "tool": tool,
                "benches": [{"name": name, "value": value, "unit": unit} for name, value, unit in benches]}
               for label, subject, date, benches in runs]
    data = {"lastUpdate": 1, "repoUrl": repository, "entries": {"Benchmark": entries}}
    (work.top / "data.js").write_text(f"window.BENCHMARK_DATA = {json.dumps(data)}")
    work.lanelab("record", work.top / "data.js", *options)


def day(number):
    return datetime(2024, 1, 1, tzinfo=timezone.utc) + timedelta(days=number)


def record(work, numbers, benchmarks, *options, subject="Change", repository=REPOSITORY):
    """Commits an hour apart. `benchmarks` maps a name, or a name and a unit, to a function from `levels`."""
    keys = [(key, "ns/iter") if isinstance(key, str) else key for key in benchmarks]
    runs = [(commit(number), f"{subject} {number}", datetime.fromtimestamp(1_700_000_000 + 3600 * number, timezone.utc),
             [(name, value(number), unit) for (name, unit), value in zip(keys, benchmarks.values())])
            for number in numbers]
    record_runs(work, runs, *options, repository=repository, tool="cargo")  # with which a unit says what is better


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
