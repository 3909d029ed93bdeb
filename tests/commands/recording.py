"""Results to record, and what a history then holds."""

import json

from workspace import BUILD


def results(values, unit="ns", metric="time", **context):
    values = values if isinstance(values, dict) else {"sum": values}
    entries = [{"name": name, "metric": metric, "unit": unit, "median": value} for name, value in values.items()]
    return json.dumps({"lanelab": 1, "context": context, "results": entries})


def ratio(baseline, commit, value, before=100, cpu="X"):
    change = {"name": "sum", "unit": "ns", "before": before, "after": before * value, "ratio": value, "verdict": "same"}
    sides = {"a": {"commit": baseline, "cpu": cpu}, "b": {"commit": commit, "cpu": cpu}}
    return json.dumps({"lanelab": 1, **sides, "comparisons": [change]})


def record(work, text, *options, **where):
    path = work.top / "results.json"
    path.write_text(text)
    return json.loads(work.lanelab("record", path, "--format=json", *options, **where).stdout)


def listing(work, *options, **where):
    return json.loads(work.lanelab("history", "--format=json", *options, **where).stdout)


def timeline(work, *database, **where):
    return json.loads(work.run(BUILD / "bin/print_timeline", *database, **where).stdout)


def values(work, *database, **where):
    """Of the one series, oldest first."""
    (series,) = timeline(work, *database, **where)
    return [round(value, 9) for value in series["points"].values()]


def commit(work, date="2024-01-01T00:00:00Z", subject="Change"):
    work.env["GIT_COMMITTER_DATE"] = date
    if not (work.path / ".git").exists():
        work.git("init", "-qb", "main")
    work.git("commit", "-q", "--allow-empty", "-m", subject)
    return work.git("rev-parse", "HEAD")
