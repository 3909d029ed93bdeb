"""A user's folder, and the commands run in it.

No test depends on how fast the machine is: benchmarks that must get a verdict report their own time.
"""

import contextlib
import functools
import json
import os
import re
import shlex
import subprocess
import time
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LANE_BUILD", SOURCE / "build"))
CFLAGS = shlex.split(os.environ.get("CFLAGS", ""))
# The bot's sandbox inherits no variables, and a sanitized harness links only with its own compiler and flags.
BOT_COMPILER = "[bot]\nenvironment = %s\n" % shlex.join([f"CC={os.getenv('CC', 'cc')}", f"CFLAGS={shlex.join(CFLAGS)}"])
# No test may reach the repository or the forge that runs it, or take its branch for the test's own.
FOREIGN = ("GIT_", "GITHUB_", "GITEA_", "LANELAB_", "CI_", "BRANCH_NAME", "BUILDKITE_", "CIRCLE_")
HEADERS = "".join(f"#include <{name}.h>\n" for name in "lanelab/bench pthread signal stdio stdlib unistd".split())


def bench(name, ns=100, output=1, before="", turn="", axes=""):
    """A benchmark that claims `ns` a turn and computes `output`. Each part is C."""
    return (
        f"LANE_BENCH({name}, b{axes}) {{ int result = {output}; {before};\n"
        f"  while (lane_bench_next(b)) {{ {turn}; {f'lane_bench_time(b, {ns});' if ns else ''} }}\n"
        "  lane_bench_output(b, &result, sizeof result); }\n"
    )


def by_name(records):
    return {record["name"]: record for record in records if record.get("metric", "time") == "time"}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@functools.cache
def allows_sandboxes():
    probe = "bwrap --unshare-all --unshare-user --ro-bind / / --proc /proc true"
    return subprocess.run(probe, shell=True, capture_output=True).returncode == 0


def skip_if_unable_to_run(script):
    if re.search(r"\bbot (try|measure)\b", script) and not allows_sandboxes():
        pytest.skip("needs user namespaces, which a container or a chroot may forbid")


class Workspace:
    def __init__(self, top):
        self.top = top
        self.path = top / "my prøject"
        self.path.mkdir()
        (top / "tmp").mkdir()
        self.program = BUILD / "bin/lanelab"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)}
        self.env.update(XDG_CACHE_HOME=str(top / "cache"), TMPDIR=str(top / "tmp"), LC_ALL="C")
        self.env.update(GIT_CONFIG_GLOBAL="/dev/null", GIT_CEILING_DIRECTORIES=str(top), G_DEBUG="fatal-warnings")
        self.env.update(ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99")  # their own 1 passes for a finding
        for role in ("AUTHOR", "COMMITTER"):
            self.env.update({f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"})

    def write(self, name, text):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def script(self, name, text):
        (self.path / self.write(name, f"#!/bin/sh\n{text}")).chmod(0o755)
        return f"./{name}"

    def source(self, name, *benchmarks):
        return self.write(name, HEADERS + "".join(benchmarks))

    def compile(self, name, *benchmarks):
        libraries = [f"-I{BUILD}/include", f"-L{BUILD}/lib", "-llanelab-bench", "-lm", "-pthread"]
        source = self.source(f"{name}.c", *benchmarks)
        self.run(self.env.get("CC", "cc"), "-O2", *CFLAGS, source, *libraries, "-o", name)
        return f"./{name}"

    def start(self, *command, folder=".", **streams):
        skip_if_unable_to_run(" ".join(map(str, command)))
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        return subprocess.Popen(command, cwd=self.path / folder, env=self.env, encoding="utf-8", **streams)

    def run(self, *command, status=0, folder="."):
        with self.start(*command, folder=folder) as process:
            out, errors = process.communicate()
        assert process.returncode in (status if isinstance(status, tuple) else (status,)), out + errors
        return subprocess.CompletedProcess(command, process.returncode, out, errors)

    def lanelab(self, *arguments, **options):
        return self.run(self.program, *arguments, **options)

    def measure(self, command, *arguments, **options):
        return json.loads(self.lanelab(command, "--time=0.05", "--format=json", *arguments, **options).stdout)

    def ratios(self, *arguments, **options):
        comparisons = self.measure("ab", *arguments, **options)["comparisons"]
        return {comparison["name"]: round(comparison["ratio"], 4) for comparison in comparisons}

    def complaint(self, *arguments):
        return self.lanelab(*arguments, status=2).stderr

    def git(self, *arguments, **options):
        return self.run("git", *arguments, **options).stdout.strip()

    def commit(self, folder=".", subject="Change"):
        """Commits all that is there, and gives the hash."""
        if not (self.path / folder / ".git").exists():
            self.git("init", "-qb", "main", folder=folder)
        self.git("add", "-A", folder=folder)
        self.git("commit", "-qm", subject, "--allow-empty", folder=folder)
        return self.git("rev-parse", "HEAD", folder=folder)

    def state(self):
        return {path: (path.lstat().st_mtime_ns, path.lstat().st_size) for path in self.path.rglob("*")}

    def survivors(self):
        """Living processes that descend from our commands, known by their environment."""
        mark, found = f"XDG_CACHE_HOME={self.top}/cache\0".encode(), []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (process / "environ").read_bytes():
                    found.append((process / "cmdline").read_bytes())
        return found

    def leftovers(self):
        unfinished = [entry for entry in self.top.glob("cache/lanelab/builds/*") if not (entry / "complete").exists()]
        return unfinished + list(self.top.glob("tmp/*"))
