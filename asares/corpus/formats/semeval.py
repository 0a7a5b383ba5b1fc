"""The format of SemEval-2010 task 8: a numbered, quoted sentence with <e1> and <e2> marks, then its label."""

import re

from asares.corpus.formats.standoff import Annotated, Link, Span, squeeze
from asares.corpus.sources import Source
from asares.errors import InputError

SENTENCE = re.compile(r'\s*(\d+)\s+"(.*<e[12]>.*)"\s*$')
_MARKS = re.compile("(</?e[12]>)")


def parse(text: str, source: Source) -> list[Annotated]:
    """Each sentence has one link, whose label is empty if the file gives none."""
    items: list[Annotated] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if match := SENTENCE.match(line):
            parts = _MARKS.split(match[2])
            places = {parts[at]: len(squeeze("".join(parts[:at:2]))) for at in range(1, len(parts), 2)}
            first, second = (Span(places.get(f"<e{n}>", 0), places.get(f"</e{n}>", 0)) for n in "12")
            if len(parts) != 9 or len(places) != 4 or first.start >= first.end or second.start >= second.end:
                raise InputError("mark one <e1>word</e1> and one <e2>word</e2> in each sentence.", str(source), number)
            plain = _MARKS.sub("", re.sub(r"(?<=\w)(</?e[12]>)+(?=\w)", " ", match[2]))
            items.append(Annotated(match[1], " ".join(plain.split()), [Link(first, second, "")]))
        elif line and not line.startswith("Comment"):
            if not items or (link := items[-1].links[0]).label or "<e" in line:
                raise InputError('expected a number and a "sentence", a label, or a comment.', str(source), number)
            items[-1].links[0] = Link(link.arg1, link.arg2, line)
    return items
