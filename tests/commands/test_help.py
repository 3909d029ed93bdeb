"""--help, the manual page, suggestions, and completion in real shells."""

import os
import pty
import re
import select
import shlex
import subprocess

import pytest

from workspace import BUILD, SOURCE

SHELLS = SOURCE / "lab/cli/shells"


def offered(work, *words):
    """What the shell should find by itself, and the other candidates."""
    by_shell, *lines = work.lanelab("--complete", "lanelab", *words).stdout.splitlines()
    return by_shell, [line.split("\t")[0] for line in lines]


def test_every_command_has_examples_of_its_own_options_and_is_in_the_manual(work):
    work.env.update(LC_ALL="C.UTF-8", MANWIDTH="80")
    page = work.run("man", "--warnings=w", "-l", BUILD / "lanelab.1")
    assert page.stderr == ""
    sections = re.split(r"^   (?=lanelab )", page.stdout, flags=re.M)
    names = [[name] for name in offered(work, "")[1]] + [["bot", step] for step in offered(work, "bot", "")[1]]
    assert ["ab"] in names and ["bot", "try"] in names
    for name in names:
        call = " ".join(["lanelab", *name])
        text = work.lanelab(*name, "--help").stdout
        options = re.findall(r"^  (--[\w-]+)", text.split("\nOptions:\n")[1], flags=re.M)
        examples = re.findall(rf"{call}\b((?: \S+)*)", text.split("\nExamples:\n")[1])
        assert examples, call
        for example in examples:
            typed = shlex.split(re.split(r" (?:&&|\|) ", example)[0])
            assert name == ["bot"] or {word for word in typed if word.startswith("--")} <= set(options), example
        synopsis = re.search(r"^usage: (.*)", text, flags=re.M)[1]
        section, = [section for section in sections if section.startswith(synopsis + "\n")]
        assert set(options) - {"--help"} <= set(re.findall(r"--[\w-]+", section)), call


def test_the_ways_to_ask_for_help(work):
    overview = work.lanelab("--help").stdout
    assert work.lanelab("help").stdout == work.lanelab("-h").stdout == work.complaint() == overview
    assert work.lanelab("help", "bot", "try").stdout == work.lanelab("bot", "try", "x", "-h").stdout != overview


@pytest.mark.parametrize("typed, message", [
    ("comapre", '"comapre" is not a command; did you mean `compare`?'), ("AB", "`ab`?"), ("version", "`--version`?"),
    ("re", "`record` or `reduce`?"), ("bot tyr", "`try`?"), ("history exprot x", "`export`?"),
    ("frobnicate", "not a command; see `lanelab --help`"),
    ("ab a b --treshold=2", '"--treshold" is not an option of `lanelab ab`; did you mean `--threshold`?'),
    ("ab --cflags -O2 a b -threshold 2", '"-threshold" is not an option'), ("run a --json", "`--format json`?"),
    ("show a --profile", "see `lanelab show --help`"), ("file --post=no", "--post takes no value"),
    ("run a --filter", "--filter needs a value")])
def test_a_slip_gets_a_suggestion(work, typed, message):
    assert message in work.complaint(*typed.split())


@pytest.mark.parametrize("typed, by_shell, words", [
    ("ab ", "files", "HEAD main"), ("bisect main ", "nothing", "HEAD main"), ("compare ", "files", ""),
    ("ab --filter ", "nothing", ""), ("site --title x ", "folders", ""), ("ab --cc-b=", "commands", ""),
    ("ab -- -", "files", "HEAD main"), ("doctor ", "nothing", "--format --output --help"), ("nonsense ", "nothing", ""),
    ("record --range main..", "nothing", "main..HEAD main..main"), ("profile --syntax ", "nothing", "intel att"),
    ("history ", "nothing", "list exclude include export import"), ("history --db x import ", "files", ""),
    ("history exclude 1 ", "nothing", "HEAD main"), ("compare --rule ", "nothing", "interval noise"),
    ("triage ", "nothing", "new confirmed expected noise fixed HEAD main"),
    ("detect --rule=", "nothing", "robust dotnet"), ("run --format ", "nothing", "text markdown json csv html")])
def test_what_is_offered(work, typed, by_shell, words):
    work.commit()
    assert offered(work, *typed.split(" ")) == (by_shell, words.split())


def press_keys(terminal, keys):
    """Types a line, and gives its words as the shell then reads them."""
    os.write(terminal, f"{keys}\x01say \n".encode())
    screen = b""
    while not (said := re.search(rb"<<(.*)>>", screen)):
        assert select.select([terminal], [], [], 60)[0], screen
        screen += os.read(terminal, 4096)
    return said[1].decode().split("|")[1:-1]


@pytest.mark.parametrize("shell, start", [
    ("bash --norc -i", f". /usr/share/bash-completion/bash_completion; . {shlex.quote(str(SHELLS))}/lanelab.bash"),
    ("zsh -f -i", f"bindkey -e; fpath+=({shlex.quote(str(SHELLS))}); autoload compinit; compinit -uD")],
    ids=["bash", "zsh"])
def test_tab_in_a_real_shell(work, shell, start):
    work.write("old file.c", "")
    work.write("public/index.html", "")
    work.write("pub.txt", "")
    work.commit()
    hostile = "odd$(id)'s"
    for branch in ("topic/fast", hostile):
        work.run("git", "branch", branch)
    work.env.update(PATH=f"{BUILD}/bin:{work.env['PATH']}", HOME=str(work.top), TERM="dumb", INPUTRC="/dev/null")
    work.write("start", start + "\nsay() { printf '<<'; printf '%s|' \"$@\"; printf '>>\\n'; }\n")
    ours, theirs = pty.openpty()
    with subprocess.Popen(["setsid", "--ctty", *shell.split()], cwd=work.path, env=work.env,
                          stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            os.write(ours, b". ./start\n")
            for keys, words in [
                    ("bis\t ma\t top\t", ["bisect", "main", "topic/fast"]), ("bot publ\t", ["bot", "publish"]),
                    ("ab old\t od\t --thr\t", ["ab", "old file.c", hostile, "--threshold"]),
                    ("run --format mark\t --output=old\t", ["run", "--format", "markdown", "--output=old file.c"]),
                    ("run --format=js\t --cc lanela\t", ["run", "--format=json", "--cc", "lanelab"]),
                    ("record --range main..top\t", ["record", "--range", "main..topic/fast"]),
                    ("site pu\tx", ["site", "public/x"]), ("bisect old\t", ["bisect", "old"])]:
                assert press_keys(ours, f"lanelab {keys}") == words
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
