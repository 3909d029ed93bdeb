"""The manual as a Markdown parser sees it: its samples, code spans, links and anchors."""

import dataclasses
import functools
import os
import re

import pytest
from markdown_it import MarkdownIt

from workspace import SOURCE

# Which test takes a fenced block, by its language. A block in any other language fails.
SHELL, CODE, DATA = ("sh",), ("c", "cpp", "cuda"), ("ini", "csv", "json", "yaml", "cmake", "markdown", "ebnf")
OUTPUT = "text"  # what the shell sample before it prints


@dataclasses.dataclass
class Sample:
    place: str
    language: str
    text: str
    shown: str = ""  # the output that follows it on the page


class Page:
    def __init__(self, path, text=None):
        self.path, self.name = path, path.name
        self.blocks, self.spans, self.links, self.anchors = [], [], [], []
        tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text() if text is None else text)
        line = 0
        for before, token in zip([None, *tokens], tokens):
            line = token.map[0] + 1 if token.map else line
            if token.type in ("fence", "code_block"):
                self.add_block(Sample(f"{self.name}:{line}", token.info.strip(), token.content))
            elif token.type == "inline":
                self.add_inline(f"{self.name}:{line}", token.children, before.type == "heading_open")

    def add_block(self, block):
        if block.language == OUTPUT and self.blocks and self.blocks[-1].language in SHELL:
            self.blocks[-1].shown += block.text
        else:
            self.blocks.append(block)

    def add_inline(self, place, parts, is_heading):
        self.spans += [Sample(place, "sh", part.content) for part in parts if part.type == "code_inline"]
        self.links += [part.attrs[key] for part in parts for key in ("href", "src") if key in part.attrs]
        if is_heading:  # as GitHub names it
            name = re.sub(r"[^\w\- ]", "", "".join(part.content for part in parts).lower()).replace(" ", "-")
            repeats = sum(bool(re.fullmatch(rf"{name}(-\d+)?", anchor)) for anchor in self.anchors)
            self.anchors.append(f"{name}-{repeats}" if repeats else name)


PAGES = [Page(path) for path in (SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md")))]
BLOCKS = [block for page in PAGES for block in page.blocks]
SPANS = [span for page in PAGES for span in page.spans]


def each(samples):
    """Runs a test once for each, as `sample`."""
    return pytest.mark.parametrize("sample", samples, ids=lambda sample: sample.place)


def blocks_in(languages):
    return [block for block in BLOCKS if block.language in languages]


def missing_headings(shown, printed):
    """The headings of tables in a page's output that the real one lacks. A page may leave columns out."""
    rows = [re.split(r"  +", line.strip()) for line in re.findall(r"^[a-zA-Z ]+  [a-zA-Z ]+$", shown, re.M)]
    return [row for row in rows if not re.search(".*".join(map(re.escape, row)), printed)]


@functools.cache
def sources():
    """The text of every file of the project, by its path from the root. That of the manual and its tests is empty."""
    found = {}
    for folder, folders, names in os.walk(SOURCE):
        folders[:] = [name for name in folders if not re.match(r"(build(-.*)?|_.*|\.(?!ci|github).*)$", name)]
        for path in (SOURCE / folder / name for name in names):
            counts = path.is_file() and path.suffix != ".md" and path.parent.name != "docs"
            found[str(path.relative_to(SOURCE))] = path.read_text(errors="replace") if counts else ""
    return found
