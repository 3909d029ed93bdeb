"""What a pull request's build can reach. Every listener, file and variable that it tries is the test's own."""

import socket

import pytest

from pulls import FIND_AB, SETTINGS, change, with_branch
from workspace import BOT_COMPILER, HEADERS, bench

BUILT = SETTINGS + f"build = {FIND_AB}; bash build.sh\n"


def tried(work, script, policy="", command="/lanelab", status=2):
    """The head's build runs `script`, and then fails so that the reply has what it printed."""
    change(work, files={"build.sh": ""})
    with_branch(work, f"{BUILT}[bot]\n{policy}", files={"build.sh": f"{script}\nexit 1\n"})
    return work.lanelab("bot", "try", command, status=status)


def test_it_has_no_network(work):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"(echo >/dev/tcp/127.0.0.1/{listener.getsockname()[1]}) 2>/dev/null && echo OPEN || echo CLOSED"
        assert "CLOSED" in tried(work, connect).stdout
        assert "OPEN" in work.run("bash", "-c", connect).stdout


def test_it_has_none_of_our_files_or_variables(work):
    secret = work.top / "secret"
    secret.write_text("hush")
    work.env.update(MY_SECRET="hush", LANELAB_TOKEN="hush", HOME=str(work.top))
    change(work, files={"build.sh": "", "old": "hush"})
    work.git("rm", "-q", "old")
    work.git("config", "http.extraHeader", "hush")
    work.write(".git/info/exclude", "untracked")
    work.write("untracked", "hush")
    script = (f"{{ env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline {secret} ~/secret; cd /sandbox/project\n"
              "  cat untracked .git/config; git cat-file --batch-all-objects --batch; } >~/seen 2>&1\n"
              "echo found $(grep -ac 'hus[h]' ~/seen), given $LANE_ISA $FIXED\n"
              "for folder in / /usr /dev /sandbox/project; do [ -w $folder ] && echo writable $folder; done")
    reply = tried(work, script, "environment = FIXED='a b'", "/lanelab --envvars LANE_ISA:avx2").stdout
    assert "found 0, given avx2 a b" in reply and "writable" not in reply


def test_a_shared_folder_is_there_to_read(work):
    tool = work.top / "tools/bin/mytool"
    tool.parent.mkdir(parents=True)
    tool.write_text("#!/bin/sh\necho tool ran; touch \"$0\"\n")
    tool.chmod(0o755)
    reply = tried(work, "mytool", f"share = {work.top}/tools").stdout
    assert "tool ran" in reply and "Read-only file system" in reply


@pytest.mark.parametrize("script, policy, words", [
    ("setsid sleep 600 & sleep 600", "minutes = 0.01", "more than 0.01 minutes"),
    ("for i in 1 2 3; do (head -c 40M /dev/zero; sleep 600) | tail & done; wait",
     "memory = 100M", "memory grew past 100.0"),
    ("for i in $(seq 40); do sleep 600 & done; wait", "processes = 30", "more than 30 processes"),
    ("for i in 1 2 3; do head -c 2M /dev/zero >big$i; done", "disk = 5M", "No space left"),
    ("head -c 9M /dev/zero >/proc/$AB/fd/1", "", "results grew past 8.0")])
def test_it_is_held_to_its_limits(work, script, policy, words):
    assert words in tried(work, script, policy).stdout


def test_its_output_gives_the_runner_no_command(work):
    log = tried(work, r"printf '::error::one\n  ::add-mask::two\nx\r::three::\nsee ##[error]four\n'").stderr
    assert all(word in log for word in ("one", "two", "three", "four"))
    assert "##[" not in log and not any(line.strip().startswith("::") for line in log.splitlines())


def test_without_a_sandbox_nothing_runs(work):
    work.script("fake/bwrap", "echo no namespaces here >&2; exit 1\n")
    work.env["PATH"] = f"{work.path}/fake:{work.env['PATH']}"
    reply = tried(work, f"touch {work.top}/ran").stdout
    assert "cannot make a sandbox" in reply and "no namespaces here" in reply and not (work.top / "ran").exists()


def test_settings_are_the_checkouts_and_not_a_sides(work):
    base, head = with_branch(work, files={"lanelab.ini": "program = echo BenchmarkOne 1 7 ns/op\n"})
    work.git("checkout", "-q", "main")
    assert "| Before | 100 ns |" in work.lanelab("bot", "try", "/lanelab -commit topic", status=1).stdout


def test_a_comments_benchmark_is_built_against_both_sides_and_their_submodules(work):
    for ns in 100, 50:
        work.write("part/cost.h", f"#define COST {ns}\n")
        work.commit("part")
        change(work, settings=BOT_COMPILER)
    source = HEADERS + '#include "part/cost.h"\n' + bench("mine", ns="COST")
    reply = work.lanelab("bot", "try", f"/lanelab -commit HEAD\n```c\n{source}```").stdout
    assert "| `mine` | Before | 100 ns |" in reply and "| After | 50.0 ns |" in reply and "| 0.500 |" in reply
