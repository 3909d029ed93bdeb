"""A made-up history, and `lanelab file` run on it."""

import json
import shutil

from histories import commit, day, record_runs


def steps(*changes):
    """A benchmark that takes 100 ns, and from each (index, value) on takes that value."""
    return lambda index: [100, *(value for start, value in changes if index >= start)][-1]


class Project:
    def __init__(self, work, settings=""):
        self.work = work
        if settings:
            work.write("lanelab.ini", settings)

    def record(self, benchmarks, commits=range(40), machine="box", hashes=commit, subject="Change", branch="main"):
        runs = [(hashes(index), subject, day(index), [(name, value(index), "ns") for name, value in benchmarks.items()])
                for index in commits]
        record_runs(self.work, runs, "--machine", machine, "--branch", branch, repository=None)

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
