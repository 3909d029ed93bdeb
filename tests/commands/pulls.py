"""A project for the bot to measure, whose benchmark only prints its cost."""

import json
import re

SETTINGS = "program = sh bench.sh\n"
# In a build: the process of the `lanelab ab` that started it.
FIND_AB = "export AB=$PPID"


def change(work, ns=None, settings=None, files=()):
    """Commits on the current branch, and gives the hash."""
    if ns:
        work.write("bench.sh", f"echo 'BenchmarkOne 1000 {ns} ns/op'\n")
    if settings is not None:
        work.write("lanelab.ini", settings)
    for name, text in dict(files).items():
        work.write(name, text)
    work.write(".gitignore", ".lanelab\n")
    return work.commit()


def git(work, *arguments, **options):
    return work.git(*arguments, **options)


def with_branch(work, settings=SETTINGS, **topic):
    """main takes 100 ns, and HEAD, on a branch from it, 150. Gives both hashes."""
    base = change(work, 100, settings)
    work.git("checkout", "-qb", "topic")
    return base, change(work, 150, **topic)


def with_past(work, settings):
    """Saves at `origin` a paired history that has just gone from 100 ns to 150, and commits once more."""
    first = change(work, 100, settings)
    for ns, count in (100, 9), (150, 3):
        commits = [change(work, ns) for _ in range(count)]
        measured = json.dumps(work.measure("ab", first, commits[0], status=(0, 1)))
        for commit in commits:
            (work.top / "ab.json").write_text(measured.replace(commits[0], commit))
            work.lanelab("record", work.top / "ab.json", "--machine=default", "--branch=main")
    work.lanelab("bot", "save")
    return change(work, 150)


def request(work):
    return json.loads((work.path / ".lanelab/bot/request.json").read_text())


def prose(markdown):
    """What stands outside code blocks and spans."""
    outside = re.sub(r"(?ms)^(`{3,})[a-z]*\n.*?^\1$", "", markdown)
    return re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", outside)
