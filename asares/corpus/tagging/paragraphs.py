"""The paragraphs of a plain-text document, with hard-wrapped lines joined."""

import re
from collections.abc import Iterator
from itertools import pairwise

MAX_PARAGRAPH_CHARACTERS = 4_000  # a longer one is tagged in parts

_GUTENBERG_START = re.compile(r"(?m)^\*\*\* ?START OF TH\w+ PROJECT GUTENBERG.*$")
_GUTENBERG_END = re.compile(r"(?m)^(\*\*\* ?END OF TH\w+|End of( the)?) (?i:PROJECT GUTENBERG)")
_ITALICS = re.compile(r"(?<!\w)_+(?=\S)|(?<=[^\s_])_+(?!\w)")
_LIST_ITEM = re.compile(r"([-*•·–]|\d{1,2}[.)]|\(?[a-z]\)) ")
_FINISHED = re.compile(r"""[.!?:;]["'”’»)]?$""")


def paragraphs(text: str) -> Iterator[str]:
    """Project Gutenberg's header, licence and _italics_ marks are left out."""
    if start := _GUTENBERG_START.search(text):
        text = _ITALICS.sub("", _GUTENBERG_END.split(text[start.end() :])[0])
    lines = [" ".join(line.split()) for line in re.sub("\xad\n?", "", text).split("\n")]
    width = _wrap_width(lines)
    vocabulary = set(re.findall(r"\w+", text.lower())) if width else set()
    parts: list[str] = []
    for line, following in pairwise([*lines, ""]):
        if not line:
            continue
        if not _continues(line, following, width):
            yield from in_parts("".join([*parts, line]))
            parts = []
        elif broken := re.search(r"(\w+)-$", line[-60:]):
            # A hyphen at the margin is the typesetter's if the text has the word without it.
            whole = broken[1] + re.split(r"\W", following)[0]
            parts.append(line[:-1] if whole.lower() in vocabulary else line)
        else:
            parts.append(line + " ")


def in_parts(paragraph: str) -> Iterator[str]:
    """Cut a very long paragraph, after a sentence where there is one."""
    start = 0
    while len(paragraph) - start > MAX_PARAGRAPH_CHARACTERS:
        part = paragraph[start : start + MAX_PARAGRAPH_CHARACTERS]
        size = max(part.rfind(mark) for mark in (". ", "! ", "? ")) + 1 or part.rfind(" ") + 1 or len(part)
        yield part[:size].strip()
        start += size
    yield paragraph[start:].strip()


def _wrap_width(lines: list[str]) -> int:
    """The margin of a hard-wrapped text, in which lines often end within a sentence; 0 for any other."""
    neighbours = [(line, following) for line, following in pairwise(lines) if line and following]
    broken = sorted(
        len(line) for line, following in neighbours if following[0].islower() and not _FINISHED.search(line)
    )
    return broken[len(broken) // 2] if len(broken) > 0.2 * len(neighbours) else 0


def _continues(line: str, following: str, width: int) -> bool:
    if not following or (_LIST_ITEM.match(following) and (_FINISHED.search(line) or not following[0].isdigit())):
        return False
    if width and len(line) + len(following.partition(" ")[0]) > 0.8 * width:
        return True
    return following[0].islower() and not _FINISHED.search(line)
