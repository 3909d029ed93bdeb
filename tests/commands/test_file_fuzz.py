"""`file` on folders of `fuzz`, which are made up here. The forge is the mock of GitHub."""

import hashlib
import json

import pytest

from filing import Project, steps

GCC12, GCC13 = "gcc-12 (Debian 12.2.0-14) 12.2.0", "cc (Ubuntu 13.2.0-4ubuntu3) 13.2.0"
CLANG14 = "Debian clang version 14.0.6"


def finding(cause, version=GCC12, kind="wrong-code", **more):
    return {"kind": kind, "cause": cause, "file": "/elsewhere/case.c", "good": ["cc", "-O0"], "bad": ["cc", "-O2"],
            "good_output": "1", "bad_output": "2", "bad_version": version, "failing": ["cc -O2"], "seed": "1",
            "features": "scalar,sse2", "culprit": "the pass rtl-combine", "bytes_after": 400, **more}


def folder(work, name, *findings, source="int main(void) {}\n"):
    for record in findings:
        record["id"] = hashlib.sha1(json.dumps(record).encode()).hexdigest()[:8]
        stem = f"{name}/{record['kind']}-{record['id']}"
        work.write(f"{stem}.c", source)
        work.write(f"{stem}.good.asm", "test:\n    vpcmpeqd\n")
        work.write(f"{stem}.bad.asm", "test:\n    vpcmpneqd\n")
    work.write(f"{name}/state.json", json.dumps({"lanelab_fuzz": 1, "findings": findings}))
    return name


@pytest.fixture
def project(work, github):
    return Project(work, github.settings + "[benchmarks *]\nlabels = speed\nowners = timekeeper\n")


def test_without_post_it_only_prints(project, work, github):
    shown = work.lanelab("file", folder(work, "a", finding("cmpeq, ternarylogic"))).stdout
    assert "1 to file" in shown and "[Fuzz] gcc 12.2.0 -O2: wrong code for cmpeq, ternarylogic" in shown
    assert github.requests == []


def test_an_issue_has_the_source_the_listings_and_the_culprit(project, work, github):
    assert project.post(folder(work, "a", finding("cmpeq"))) == ["open"]
    issue, = github.issues
    assert all(part in issue["body"] for part in ("int main(void)", "vpcmpeqd", "vpcmpneqd", "rtl-combine", "cc -O2"))
    assert [label["name"] for label in issue["labels"]] == ["miscompile"] and "timekeeper" not in issue["body"]


@pytest.mark.parametrize("again, action", [
    (finding("blend, cmpeq", seed="2", features="scalar,avx2"), "unchanged"),
    (finding("blend, cmpeq", bad=["/opt/bin/gcc", "-O3"], failing=["/opt/bin/gcc -O3"]), "unchanged"),
    (finding("blend, cmpeq", GCC13), "unchanged"),
    (finding("add, blend, cmpeq"), "unchanged"),
    (finding("add, blend, cmpeq", GCC13), "open"),
    (finding("blend, cmpgt"), "open"),
    (finding("blend, cmpeq", CLANG14), "open"),
    (finding("blend, cmpeq", features="scalar,neon"), "open"),
    (finding("blend, cmpeq", kind="hang"), "open"),
])
def test_one_issue_a_cause_across_runs(project, work, github, again, action):
    project.post(folder(work, "a", finding("blend, cmpeq")))
    body = github.issues[0]["body"]
    assert project.post(folder(work, "b", again)) == [action]
    assert github.issues[0]["body"] == body and len(github.issues) == 1 + (action == "open")


def test_a_crash_is_known_whatever_its_line(project, work):
    crashes = [finding(f"in emit_move_insn, at expr.cc:{line}", version, "crash")
               for line, version in ((4010, GCC12), (4219, GCC13))]
    assert project.post(folder(work, "a", crashes[0])) == ["open"]
    assert project.post(folder(work, "b", crashes[1], finding("in extract_insn, at expr.cc:1", kind="crash"))) == [
        "unchanged", "open"]


def test_folders_share_the_cap_and_the_forge_with_regressions(project, work, github):
    folders = folder(work, "a", finding("abs"), finding("max")), folder(work, "b", finding("abs", seed="2"))
    assert project.post(*folders, "--cap=1") == ["open", "over-cap"]
    project.record({"sum": steps((20, 150))})
    assert project.post() == ["open"]
    github.issues[0]["state"] = "closed"
    assert project.post(*folders) == ["closed", "open"]
    assert len(github.issues) == 3 and "and more" not in github.issues[0]["title"]


def test_a_case_stays_text(project, work, github):
    source = "```\n@everyone\n<!-- lanelab end -->\n"
    folder(work, "a", finding("`@all`", bad_output="```\n@you"), source=source)
    assert project.post("a") == ["open"] and project.post("a") == ["unchanged"]
    assert "````\n```\n@everyone\n" in github.issues[0]["body"]


def test_no_link_is_followed_into_an_issue(project, work):
    folder(work, "a", finding("abs"))
    private = work.path / work.write("private", "not for the forge")
    for pattern in ("*.bad.asm", "*.c"):
        path, = work.path.glob(f"a/{pattern}")
        path.unlink()
        path.symlink_to(private)
        if pattern != "*.c":
            assert "not for the forge" not in project.file("a")[0]["body"]
    assert "a link" in work.complaint("file", "a")


def test_mistakes(work):
    folder(work, "a", finding("abs"))
    assert "give the --out of `lanelab fuzz`" in work.complaint("file", "nowhere")
    assert "takes only --post" in work.complaint("file", "a", "--confirm")
    next(work.path.glob("a/*.c")).unlink()
    assert "has been removed" in work.lanelab("file", "a").stderr
    work.write("a/state.json", "{")
    assert "a/state.json: broken JSON" in work.complaint("file", "a")
