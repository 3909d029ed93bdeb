"""What the manual's shell samples find in place of each program. A program that is not here fails its sample.

lanelab is the real one, with the options of SHORTER. The others would take minutes, need root, the network or a GPU, or
build lanelab again, so each gets the strongest cheap check. Run as `stand_ins.py NAME ARGUMENT...`.
"""

import argparse
import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
EXAMPLES = "examples.json"  # the real ids and hashes behind those that the manual makes up

# These run as they are.
PLAIN = "c++ cat cc cp git grep gzip head ls mkdir mv pkg-config rm sed seq tar".split()

# When a command line matches, these options go after its own, and so replace them.
SHORTER = {
    r"^(ab|run|bisect) |^record .*--range|^file .*--confirm": ["--time=0.02"],
    r"^profile |^ab .*--profile": ["--profile-time=0.1", "--profile-limit=1"],
    r"^fuzz (?!.*--print)": ["--tests=2", "--features=scalar", "--seed=1"],
    r"--slurm": ["--shards=1"],
}


def require(condition, message):
    if not condition:
        sys.exit(f"{sys.argv[1]}: {message}")


def path_of(name):
    return Path(os.environ[name])


def lanelab(arguments):
    """Status 1 reports a finding, which is no trouble."""
    examples = json.loads((path_of("PREPARED") / EXAMPLES).read_text())
    arguments = [examples.get(word, word) for word in arguments]
    line = " ".join(arguments) + " "
    if line == "init ":
        Path("lanelab.ini").unlink(missing_ok=True)
    if "--help" not in arguments:
        arguments += [option for pattern, options in SHORTER.items() if re.search(pattern, line) for option in options]
    for word in arguments:  # any release of a compiler is played by the one that is installed
        if (named := re.match(r"(gcc|clang)-\d+", word)) and not shutil.which(named[0]):
            (path_of("PREPARED") / "tools" / named[0]).symlink_to(shutil.which(named[1]) or shutil.which("cc"))
    status = subprocess.call([path_of("LANE_BUILD") / "bin/lanelab", *arguments])
    sys.exit(0 if status == 1 else status)


def configured():
    """A build folder with every part of lanelab turned on, in which nothing is built."""
    folder = path_of("PREPARED") / "configured"
    if not (folder / "build.ninja").exists():
        subprocess.run(["cmake", "-S", SOURCE, "-B", folder, "-GNinja", "-DLANE_TESTS=ON", "-DLANE_BENCHMARKS=ON",
                        "-DLANE_CUDA=OFF"], check=True, stdout=subprocess.DEVNULL)
    return folder


def text_of(*patterns):
    return "".join(path.read_text(errors="replace") for pattern in patterns for path in SOURCE.glob(pattern))


def require_target(name):
    """Some targets are there only with clang or nvcc."""
    require(re.search(rf"^build {name}:", (configured() / "build.ninja").read_text(), re.M) or
            re.search(rf"add_executable\({name}\s", text_of("tests/**/CMakeLists.txt", "bench/**/CMakeLists.txt")),
            f"no target {name}")


def cmake(arguments):
    """Its variables, files and targets exist."""
    for before, word in zip(["", *arguments], arguments):
        if variable := re.match(r"-D(?!CMAKE_)(\w+)", word):
            require(f"\n{variable[1]}:" in (configured() / "CMakeCache.txt").read_text(), f"no variable {variable[1]}")
        elif before == "--toolchain":
            require((SOURCE / word).exists(), f"no file {word}")
        elif before == "--target":
            require_target(word)
        elif word.startswith("--"):
            require(word.split("=")[0] in ("--build", "--install", "--parallel", "--prefix", "--target", "--toolchain"),
                    f"{word} is not checked")


def ninja(arguments):
    """Its targets exist."""
    require(arguments[0] == "-C", "name the build folder first")
    for name in arguments[2:]:
        require_target(name)


def ctest(arguments):
    """It selects some tests."""
    listed = subprocess.check_output(["ctest", *arguments, "--test-dir", configured(), "-N"], stderr=subprocess.DEVNULL)
    require(b"Total Tests: 0" not in listed, "no test matches")


def sudo(arguments):
    """Its command has a stand-in, which runs without it."""
    require(arguments[0] in PROGRAMS, f"{arguments[0]} would change this machine")
    PROGRAMS[arguments[0]](arguments[1:])


def apt(arguments):
    """It names the package that CPack makes."""
    name = re.search(r'CPACK_PACKAGE_NAME "(.*)"', (configured() / "CPackConfig.cmake").read_text())[1]
    require(arguments == ["install", f"./build/{name}_*.deb"], "another package")


def micromamba(arguments):
    """It keeps to conda-forge."""
    require(arguments[arguments.index("-c") + 1] == "conda-forge", "another channel")


def built(name, arguments):
    """A test or benchmark runs for a moment of CPU time. Of one that is not built, the target and options exist."""
    program = path_of("LANE_BUILD") / "bin" / name
    if program.exists():
        status = subprocess.call([program, *arguments], cwd=SOURCE,
                                 preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, 0.2))
        require(status in (0, -signal.SIGPROF), f"status {status}")
        return
    require_target(name)
    text = text_of("bench/**/*.c*", "tests/**/*.c*", "harness/*.c")
    for option in re.findall(r"(?<!\S)--([\w-]+)", " ".join(arguments)):
        require(re.search(f'"(--)?{option}"', text), f"no option --{option}")


def measurement(path, arguments):
    """A script under bench/ runs until it has parsed its arguments."""
    def parse_and_stop(parser):
        require(not parser.parse_known_args(arguments)[1], "it does not know an argument")
        sys.exit()

    argparse.ArgumentParser.parse_args = parse_and_stop
    sys.path.insert(0, str(path.parent))
    runpy.run_path(str(path), run_name="__main__")
    require(False, "it took no arguments")


def script(path, arguments):
    """./check and the scripts can be run, and know their arguments."""
    require(os.access(path, os.X_OK), "it is not executable")
    cmake([word for word in arguments if word.startswith("-D")])
    for word in arguments:
        require(word.startswith("-D") or word in path.read_text(), f"it does not know {word}")


def pytest(arguments):
    """Its files exist."""
    for name in arguments:
        require((SOURCE / name).is_file(), f"no file {name}")


PROGRAMS = {function.__name__: function for function in (lanelab, cmake, ninja, ctest, sudo, apt, micromamba)}
PROGRAMS["pytest-3"] = pytest


def main(name, *arguments):
    os.environ["PATH"], arguments = os.environ["WHOLE_PATH"], list(arguments)
    if name in ("run", "build/bin/lanelab"):
        lanelab(arguments)
    elif name in PROGRAMS:
        PROGRAMS[name](arguments)
    elif name.startswith("build/"):
        built(Path(name).name, arguments)
    elif name.startswith("bench/"):
        require(os.access(SOURCE / name, os.X_OK), "it is not executable")
        measurement(SOURCE / name, arguments)
    else:
        script(SOURCE / name, arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
