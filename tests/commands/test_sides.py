"""Files, programs, folders and revisions as sides."""

import pytest

from workspace import bench

BUILD = "$CC $CFLAGS bench.c cost.c $(pkg-config --cflags --libs lanelab-bench) -o bench"
COST = "int cost(void);\n"


def set_cost(work, ns, folder="."):
    work.write(f"{folder}/cost.c", f"int cost(void) {{ return {ns}; }}")


@pytest.fixture
def project(work):
    """Two commits, in which the benchmark takes 100 and then 50 ns."""
    work.source("bench.c", COST, bench("one", ns="cost()"))
    work.write("lanelab.ini", f"[lanelab]\nbuild = {BUILD}\nprogram = bench\nbench_flags = cost.c\n")
    for ns in (100, 50):
        set_cost(work, ns)
        work.commit()
    return work


def test_revisions_are_built_once_and_outside_the_tree(project):
    before = project.state()
    assert project.ratios("HEAD~1", "main") == {"one": 0.5}
    assert "building" not in project.lanelab("ab", "HEAD~1", "HEAD").stderr
    assert "building" in project.lanelab("run", "HEAD", "--rebuild").stderr
    assert project.state() == before


def test_a_cached_build_that_has_lost_its_program_says_how_to_mend_it(project):
    assert "--rebuild" not in project.complaint("run", "HEAD", "--program=absent")
    project.lanelab("run", "HEAD")
    (program,) = project.top.glob("cache/lanelab/builds/*/tree/bench")
    program.unlink()
    assert "--rebuild" in project.complaint("run", "HEAD")
    project.lanelab("run", "HEAD", "--rebuild")


def test_a_folder_is_timed_as_it_stands(project):
    for ns in (25, 10):
        set_cost(project, ns)
        before = project.state()
        assert project.ratios("HEAD", ".") == {"one": ns / 50}
        assert project.state() == before


def test_head_warns_of_changes_that_it_leaves_out(project):
    assert "uncommitted" not in project.lanelab("ab", "HEAD~1", "HEAD").stderr
    set_cost(project, 25)
    assert "uncommitted" in project.lanelab("ab", "HEAD~1", "HEAD").stderr
    assert "uncommitted" not in project.lanelab("ab", "HEAD", ".").stderr


def test_a_benchmark_written_today_judges_old_commits(project):
    for extra, ratio in ((100, 0.75), (900, 0.95)):
        today = project.source("today.c", COST, bench("today", ns=f"cost() + {extra}"))
        assert project.ratios("HEAD~1", "HEAD", "--bench", today) == {"today": ratio}


def test_a_benchmark_is_built_against_source_sides(work):
    set_cost(work, 100, "old")
    set_cost(work, 20, "new")
    benchmark = work.source("bench.c", COST, bench("one", ns="cost()"))
    assert work.ratios("old/cost.c", "new/cost.c", "--bench", benchmark) == {"one": 0.2}


def test_settings_never_come_from_a_side(project):
    project.write("lanelab.ini", "build = false\nprogram = none\n")
    project.commit()
    (project.path / "lanelab.ini").unlink()
    assert "lanelab init" in project.complaint("run", "HEAD")
    assert project.ratios("HEAD~2", "HEAD", "--build", BUILD, "--program", "bench") == {"one": 0.5}


def test_options_reach_both_sides_or_one(work):
    source = work.source("a.c", bench("one", ns='FLAG * atoi(getenv("SCALE"))'))
    both = [source, source, "--cflags=-DFLAG=BASE", "--env=SCALE=10", "--cflags-a=-DBASE=8"]
    assert work.ratios(*both, "--cflags-b=-DBASE=4", "--env-b=SCALE=5") == {"one": 0.25}
    assert work.ratios(*both, f"--cc-b={work.env.get('CC', 'cc')} -DBASE=2") == {"one": 0.25}


def test_a_name_that_is_a_path_and_a_revision_is_refused(project):
    project.write("main/file", "")
    assert "both a path and a git revision" in project.complaint("ab", "main", "HEAD")


def test_a_missing_branch_gets_the_one_that_was_meant(project):
    assert "no such file, folder or git revision; did you mean `main`?" in project.complaint("ab", "HEAD", "mian")
    assert "did you mean `main~1`?" in project.complaint("bisect", "master~1", "HEAD")
    project.git("init", "-q", "../new")
    assert "nothing is committed yet" in project.lanelab("run", "HEAD", folder="../new", status=2).stderr
    project.git("branch", "feature")
    for clone, options in ("whole", []), ("single", ["--depth=1"]):
        project.git("clone", "-qb", "feature", *options, project.path.as_uri(), f"../{clone}")
    assert "did you mean `origin/main`?" in project.lanelab("run", "main", folder="../whole", status=2).stderr
    for name in "origin/main", "main":
        advice = project.lanelab("run", name, folder="../single", status=2).stderr.split("`")[1]
        project.run(*advice.split(), folder="../single")
        project.git("rev-parse", "--verify", name, folder="../single")
        project.git("update-ref", "-d", "refs/remotes/origin/main", folder="../single")


def test_a_submodule_is_taken_at_the_commit_of_each_side(work):
    work.source("bench.c", COST, bench("one", ns="cost()"))
    work.write("lanelab.ini", "bench = bench.c\nbench_flags = part/cost.c\n")
    for ns in (100, 30):
        set_cost(work, ns, "part")
        work.commit("part")
        work.commit()
    assert work.ratios("HEAD~1", "HEAD") == {"one": 0.3}


def test_two_runs_at_once_share_a_build(project):
    runs = [project.start(project.program, "ab", "HEAD~1", "HEAD") for _ in range(2)]
    assert [run.communicate()[0].splitlines()[0] for run in runs] == ["1 faster; both sides computed the same"] * 2


def test_a_cxx_file_is_a_side(work):
    source = work.source("a.cpp", "#include <vector>\n", bench("one", ns="std::vector<int>(40).size()"))
    assert work.measure("run", source)["results"][0]["median"] == 40


@pytest.mark.parametrize("name, include", [("today.c", "cost.h"), ("new/today.c", "../cost.h")])
def test_a_benchmark_gets_each_sides_own_headers(work, name, include):
    for ns in (100, 40):
        work.write("cost.h", f"#define COST {ns}")
        work.commit()
    work.write(name.replace("today.c", "helper.h"), "#define SCALE 2")
    work.source(name, f'#include "{include}"\n#include "helper.h"\n', bench("one", ns="SCALE * COST"))
    assert work.ratios("HEAD~1", "HEAD", "--bench", name) == {"one": 0.4}


def test_a_library_built_by_hand_is_built_again(work):
    work.source("bench.c", COST, bench("one", ns="cost()"))
    work.write("cost.c", "int cost(void) { return NS; }")
    work.write("Makefile", "cost.a: cost.c\n\t$(CC) $(CFLAGS) -c cost.c && $(AR) rc $@ cost.o && rm cost.o\n")
    work.write("lanelab.ini", "build = make\nbench = bench.c\nbench_flags = cost.a\n")
    work.commit()
    work.run("make", "CFLAGS=-DNS=999")
    assert work.ratios("HEAD", ".", "--cflags=-DNS=100") == {"one": 1}


@pytest.mark.parametrize("flags", ["-Lout -lcost", "-L $PWD/out -lcost", "out/libcost.so"])
def test_each_side_loads_its_own_shared_library(work, flags):
    shared = "-shared -fPIC -Wl,-soname,libcost.so cost.c -o"
    work.source("bench.c", COST, bench("one", ns="cost()"))
    work.write("lanelab.ini", f"build = mkdir out && $CC {shared} out/libcost.so\n"
               f"bench = bench.c\nbench_flags = {flags}\n")
    for ns in (100, 30):
        set_cost(work, ns)
        work.commit()
    work.run("cc", *shared.split(), work.top / "libcost.so")
    assert work.ratios("HEAD~1", "HEAD", f"--env=LD_LIBRARY_PATH={work.top}") == {"one": 0.3}


def test_a_change_behind_a_link_is_built(project):
    (project.path / "cost.c").unlink()
    (project.path / "cost.c").symlink_to("../cost.c")
    for ns in (25, 10):
        set_cost(project, ns, "..")
        assert project.ratios("HEAD", ".") == {"one": ns / 50}


def test_the_cxx_compiler_follows_the_c_one(work):
    work.commit()
    build = ["--program=none", '--build=echo "[$CXX]"; false']
    assert "[ccache /opt/gcc/g++-99 -m32]" in work.complaint("run", "HEAD", *build, "--cc=ccache /opt/gcc/gcc-99 -m32")
    assert "[clang++]" in work.complaint("run", "HEAD", *build, "--cc=clang")


def test_a_part_of_the_project_is_not_taken_for_the_whole(project):
    project.write("part/file", "")
    project.commit()
    assert f"the whole is {project.path}" in project.lanelab("ab", "HEAD", ".", folder="part", status=2).stderr


def test_a_project_in_a_subfolder_has_its_tracked_neighbours_on_every_side(work):
    work.write("code/c/lanelab.ini", "build = test ! -e ../../stray -a ! -e ignored\nprogram = sh bench.sh\n")
    work.write("code/c/bench.sh", "echo BenchmarkOne 1 $(($(cat ../../vendor/lib/cost new 2>/dev/null))) ns/op\n")
    work.write("vendor/lib/cost", "100")
    work.write(".gitignore", "ignored\n")
    work.commit()
    for name in "stray", "code/c/ignored", "code/c/CMakeCache.txt":
        work.write(name, "")
    assert work.ratios("HEAD", ".", folder="code/c") == {"BenchmarkOne": 1}
    work.write("vendor/lib/cost", "40")
    work.write("code/c/new", "+ 10")
    assert work.ratios("HEAD", ".", folder="code/c") == {"BenchmarkOne": 0.5}
