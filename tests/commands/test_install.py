"""The installed tree, the packages, and projects that use liblane. All but FetchContent reuse what is built."""

import re
import shutil
import tarfile

import pytest

from pulls import SETTINGS, with_branch
from workspace import BUILD, CFLAGS, SOURCE, bench

USER = ("#include <lane/lane.h>\n"
        "int main(void) { char text[8]; return lane_format_i32(text, sizeof text, -42).size != 3; }\n")
PROGRAMS = """
add_executable(shared user.c)
target_link_libraries(shared PRIVATE lane::lane)
add_executable(static user.c)
target_link_libraries(static PRIVATE lane::lane_static)
add_executable(speed speed.c)
target_link_libraries(speed PRIVATE lane::bench)
"""
SONAME = "liblane.so.0"
unsanitized = pytest.mark.skipif(bool(CFLAGS), reason="only a release build is packaged or linked statically")


@pytest.fixture
def prefix(work):
    """A tree that was installed and then moved. Naming the component spares the manifest of a real installation."""
    work.run("cmake", "--install", BUILD, "--component=Unspecified", "--prefix", work.top / "first")
    return (work.top / "first").rename(work.top / "moved")


def check_main_job(work, prefix):
    work.program = prefix / "bin/lanelab"
    assert work.ratios(work.source("a.c", bench("one")), work.source("b.c", bench("one", ns=50))) == {"one": 0.5}


def check_programs(work, folder):
    for name in ("shared", "static"):
        work.run(f"{folder}/{name}")
        assert (SONAME in work.run("readelf", "-d", f"{folder}/{name}").stdout) == (name == "shared")


def build_project(work, finding, *options):
    work.write("user.c", USER)
    work.source("speed.c", bench("one"))
    work.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.22)\nproject(user C)\n{finding}{PROGRAMS}")
    work.run("cmake", "-B", "build", "-GNinja", *options)
    work.run("cmake", "--build", "build")
    check_programs(work, "build")
    assert work.run("build/speed", "--list").stdout == "one\n"


def symbols(work, *arguments):
    lines = work.run("nm", "--defined-only", "--extern-only", "--format=just-symbols", *arguments).stdout.split()
    return {name for name in lines if not name.startswith("_")}  # the compiler's own


def test_an_installed_tree_works_after_a_move(work, prefix):
    for description in [*prefix.rglob("*.pc"), *prefix.rglob("*.cmake")]:
        assert str(SOURCE) not in description.read_text() and str(BUILD) not in description.read_text()
    check_main_job(work, prefix)
    build_project(work, "find_package(lane 99 QUIET)\nif(lane_FOUND)\nmessage(FATAL_ERROR 99)\nendif()\n"
                  "find_package(lane 0.1 REQUIRED)\n", f"-DCMAKE_PREFIX_PATH={prefix}")


def test_the_bots_sandbox_starts_where_it_can_see_the_prefix_as_it_does_usr(work, prefix):
    work.program = prefix / "bin/lanelab"
    with_branch(work, f"{SETTINGS}[bot]\nshare = {prefix}\n")
    assert "| Before | 100 ns |" in work.lanelab("bot", "try", "/lanelab", status=(0, 1)).stdout


@unsanitized
def test_pkg_config_links_either_library(work, prefix):
    work.write("user.c", USER)
    work.env.update(PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
    work.run("sh", "-ec", "${CC:-cc} user.c $(pkg-config --cflags --libs 'lane >= 0.1') -o shared\n"
             "${CC:-cc} user.c -static $(pkg-config --static --cflags --libs lane) -o static")
    check_programs(work, ".")


def test_the_libraries_keep_their_internals_to_themselves(work):
    declared = set(re.findall(r"\w+", "".join(path.read_text() for path in SOURCE.glob("include/lane/*.h"))))
    exported = symbols(work, "--dynamic", BUILD / "lib/liblane.so")
    assert "lane_format_i32" in exported and exported - declared == set()
    archived = symbols(work, BUILD / "lib/liblane.a", BUILD / "lib/liblanelab-bench.a")
    assert {name for name in archived if not name.startswith(("lane_", "harness_"))} == {"main"}


@unsanitized
def test_fetch_content_takes_nothing_but_the_libraries(work):
    """The project is strict about its own code, and has no build type. Its launcher saves the optimiser's time."""
    launcher = work.path / work.write("quick.sh", 'exec "$@" -O0\n')
    build_project(work, f"""
        set(CMAKE_C_STANDARD 99)
        set(CMAKE_C_EXTENSIONS OFF)
        add_compile_options(-Wpedantic -Wconversion -Werror)
        enable_testing()
        include(FetchContent)
        FetchContent_Declare(lane SOURCE_DIR "{SOURCE}")
        FetchContent_MakeAvailable(lane)
        """, "-DLANE_ARRAYS=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON",
                  f"-DCMAKE_C_COMPILER_LAUNCHER=sh;{launcher}")
    commands = work.run("ninja", "-C", "build", "-t", "commands", "static").stdout.splitlines()
    flags, = [re.findall(r" (-[DWOfm]\S*|-std\S*)", line) for line in commands if " -c " in line and "user.c" in line]
    assert flags == ["-Wpedantic", "-Wconversion", "-Werror", "-std=c99"]
    assert all(" -O3 " in line for line in commands if " -c " in line and "user.c" not in line)
    assert not re.search(r"^(CMAKE_CUDA|CPACK_|CMAKE_BUILD_TYPE:STRING=\w)",
                         (work.path / "build/CMakeCache.txt").read_text(), flags=re.M)
    assert not (work.path / "build/compile_commands.json").exists()
    assert "Total Tests: 0" in work.run("ctest", "--test-dir", "build", "-N").stdout
    work.run("cmake", "--install", "build", "--prefix", work.top / "prefix")
    assert not (work.top / "prefix").exists()


@unsanitized
@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="this is not Debian")
def test_the_deb(work):
    work.run("cpack", "-G", "DEB", "--config", BUILD / "CPackConfig.cmake", "-B", work.top / "packages",
             "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none")
    deb, = work.top.glob("packages/*.deb")
    needs = set(re.findall(r"[\w.+-]+", work.run("dpkg-deb", "--field", deb, "Depends").stdout))
    assert {"gcc", "libc6-dev", "libcsv3", "libsqlite3-0"} <= needs
    work.run("dpkg-deb", "--extract", deb, work.top / "root")
    usr, = work.top.glob("root/*")
    for path in ("man/man1/lanelab.1.gz", "bash-completion/completions/lanelab", "zsh/vendor-completions/_lanelab"):
        assert (usr / "share" / path).is_file()
    assert (usr / "share/doc/lanelab/copyright").read_text().count("Permission is hereby granted") == 2
    assert work.run("pkg-config", "--cflags", "--libs", usr / "lib/pkgconfig/lane.pc").stdout.split() == ["-llane"]
    check_main_job(work, usr)


@pytest.mark.skipif(not (SOURCE / ".git").exists(), reason="this is not a git checkout")
def test_the_source_tarball_holds_what_git_tracks(work):
    work.env.update(GIT_CONFIG_GLOBAL=str(work.path / work.write("config", "[safe]\ndirectory = *\n")))
    work.run("cpack", "--config", BUILD / "CPackSourceConfig.cmake", "-B", work.top / "packages")
    tarball, = work.top.glob("packages/lanelab-*.tar.gz")
    with tarfile.open(tarball) as archive:
        names = {member.name.split("/", 1)[1] for member in archive if not member.isdir()}
    assert names == set(work.run("git", "-C", SOURCE, "ls-tree", "-rz", "--name-only", "HEAD").stdout.split("\0")[:-1])
