"""The manual's other samples, each given to what reads it."""

import json
import re

import pytest
import yaml

from pages import BLOCKS, CODE, DATA, SHELL, Sample, blocks_in, each
from workspace import BUILD, CFLAGS, SOURCE

CONSUMER = "#include <lane/lane.h>\nint main(void) { return lane_sum_i32(0, 0) != 0; }\n"


def read_settings(work, text):
    """Writing the workflows takes in every heading."""
    work.write("lanelab.ini", text)
    work.lanelab("init", "--forge=github")


def read_table(work, text):
    work.lanelab("detect" if text.startswith("series,") else "show", work.write("table.csv", text))


def read_json(work, text):
    if "lanelab" in json.loads(text):
        work.lanelab("show", work.write("results.json", text), status=(0, 1))


def read_yaml(work, text):
    assert isinstance(yaml.safe_load(text), (dict, list))


def read_cmake(work, text):
    """Its sources all call liblane. What it fetches is this checkout, which is configured but not built again."""
    start = "" if "project(" in text else "cmake_minimum_required(VERSION 3.22)\nproject(sample C)\n"
    for target in set(re.findall(r"target_link_libraries\((\w+)", text)) - set(re.findall(r"add_\w+\((\w+)", text)):
        start += f"add_executable({target} {target}.c)\n"
    work.write("CMakeLists.txt", start + text)
    for source in re.findall(r"[\w/]+\.c(?:pp)?\b", start + text):
        work.write(source, CONSUMER)
    fetched = [f"-DFETCHCONTENT_SOURCE_DIR_{name.upper()}={SOURCE}" for name in re.findall(r"_Declare\(\s*(\w+)", text)]
    work.run("cmake", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={BUILD}", f"-DCMAKE_C_FLAGS={' '.join(CFLAGS)}",
             "-DFETCHCONTENT_FULLY_DISCONNECTED=ON", *fetched)
    if not fetched:
        work.run("cmake", "--build", "build")


def read_grammar(work, text):
    """Only that each name has a rule: tests/text/parse/model.c holds the parser to the grammar."""
    rules = "".join(block.text for block in blocks_in(["ebnf"]))
    names = set(re.findall(r"[a-z][a-z-]+", re.sub(r'"[^"]*"|\(\*.*?\*\)|\?.*?\?', "", text)))
    assert names <= set(re.findall(r"^([a-z-]+) +=", rules, re.M))


READERS = {"ini": read_settings, "csv": read_table, "json": read_json, "yaml": read_yaml, "cmake": read_cmake,
           "ebnf": read_grammar}


@each(blocks_in(READERS))
def test_a_sample_is_read(sample, work):
    READERS[sample.language](work, sample.text)


def test_no_sample_goes_untested():
    """Output is `text`, and follows the `sh` that prints it."""
    assert [block.place for block in BLOCKS if block.language not in (*SHELL, *CODE, *DATA, "diagram")] == []


@each([Sample(language, language, text) for language, text in {
    "ini": "[bot]\nabsent = 1\n", "csv": "name,value\n", "json": '{"lanelab": 1}', "yaml": "words",
    "ebnf": "a = absent", "cmake": "target_link_libraries(mine lane::absent)\n"}.items()])
def test_a_wrong_sample_fails(sample, work):
    with pytest.raises(AssertionError):
        READERS[sample.language](work, sample.text)
