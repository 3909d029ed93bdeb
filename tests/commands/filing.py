"""A made-up history, and `lanelab file` run on it."""

import datetime
import hashlib
import json
import shutil


def commit(index):
    return hashlib.sha1(str(index).encode()).hexdigest()


def steps(*changes):
    """A benchmark that takes 100 ns, and from each (index, value) on takes that value."""
    return lambda index: [100, *(value for start, value in changes if index >= start)][-1]


class Project:
    def __init__(self, work, settings=""):
        self.work = work
        if settings:
            work.write("lanelab.ini", settings)

    def record(self, benchmarks, commits=range(40), machine="box", hashes=commit, subject="Change", branch="main"):
        def entry(index):
            when = datetime.datetime(2024, 1, 1, tzinfo=datetime.timezone.utc) + datetime.timedelta(days=index)
            values = [{"name": name, "value": value(index), "unit": "ns"} for name, value in benchmarks.items()]
            return {"commit": {"id": hashes(index), "message": subject, "timestamp": when.isoformat()},
                    "date": int(when.timestamp() * 1000), "tool": "customSmallerIsBetter", "benches": values}

        data = {"lastUpdate": 0, "entries": {"Benchmark": [entry(index) for index in commits]}}
        (self.work.top / "data.js").write_text("window.BENCHMARK_DATA = " + json.dumps(data))
        self.work.lanelab("record", self.work.top / "data.js", "--machine", machine, "--branch", branch)

    def replace(self, *arguments, **options):
        """The database is lost, and this is recorded in its place."""
        shutil.rmtree(self.work.path / ".lanelab")
        self.record(*arguments, **options)

    def file(self, *arguments, status=0):
        return json.loads(self.work.lanelab("file", "--format=json", *arguments, status=status).stdout)["issues"]

    def post(self, *arguments, status=0):
        return [filing["action"] for filing in self.file("--post", *arguments, status=status)]

    def findings(self):
        listed = json.loads(self.work.lanelab("triage", "--all", "--format=json", status=(0, 1)).stdout)["findings"]
        return {finding["name"]: finding for finding in listed}

    def mark(self, name, status):
        self.work.lanelab("triage", status, self.findings()[name]["id"])
