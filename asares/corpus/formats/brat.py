"""brat's standoff format: a text, and beside it a .ann file of entities, relations and events."""

import re
from itertools import accumulate, pairwise
from pathlib import Path

from asares.corpus.formats.standoff import Annotated, Link, Span, squeeze
from asares.corpus.sources import Source, read_text
from asares.errors import InputError
from asares.progress import log

_ENTITY = re.compile(r"(T\S+)\t(\S+) (\d{1,12})(?: \d+;\d+)* (\d{1,12})\t(.*)")
_IGNORED = re.compile(r"\s*$|[AMN#*]\S*\t")  # attributes, normalisations, notes and equivalences


def read(text_file: Path, encoding: str | None = None) -> Annotated:
    """A relation links its Arg1 to its Arg2. An event links each of its arguments, by role, to its trigger."""
    path = text_file.with_suffix(".ann")
    text = read_text(Source(text_file, text_file.name), encoding, verbatim=True)
    lines = list(enumerate(read_text(Source(path, path.name), encoding).split("\n"), 1))
    spans = _entities(text, lines, path)
    entities = list(spans.values())
    relations = []
    for number, line in lines:
        if _IGNORED.match(line) or _ENTITY.match(line):
            continue
        name, *fields = line.split()
        if not re.fullmatch(r"[TRE]\d+", name) and "\t" not in line:
            log.warning("%s, line %d: left out, since it is no annotation.", path, number)
            continue
        arguments = [field.rpartition(":")[::2] for field in fields]
        if name[0] == "E" and arguments:
            trigger = arguments[0][1]
            spans[name] = spans.get(trigger, Span(0, 0))
            relations += [(number, role.rstrip("0123456789"), target, trigger) for role, target in arguments[1:]]
        elif name[0] == "R" and len(fields) == 3:
            ordered = sorted(arguments[1:]) if fields[1].startswith("Arg") else arguments[1:]
            relations.append((number, fields[0], ordered[0][1], ordered[1][1]))
        else:
            raise InputError("this is not a brat entity (T), relation (R) or event (E).", path, number)
    links = []
    for number, label, *names in relations:
        if unknown := [name for name in names if not spans.get(name, Span(0, 0)).end]:
            raise InputError(f"{unknown[0]} is not defined. Remove the line, or add what it refers to.", path, number)
        links.append(Link(spans[names[0]], spans[names[1]], _as_name(label)))
    return Annotated(text_file.stem, text, links, entities)


def _entities(text: str, lines: list[tuple[int, str]], path: Path) -> dict[str, Span]:
    """Tools disagree on whether offsets count a CR or a byte-order mark. Each entity's own text shows which."""
    marks = [(number, match) for number, line in lines if (match := _ENTITY.match(line))]
    faults = []
    for reading in dict.fromkeys([text, text.lstrip("\ufeff"), text.lstrip("\ufeff").replace("\r\n", "\n")]):
        wrong = [number for number, match in marks if not _agrees(reading[int(match[3]) : int(match[4])], match)]
        if not wrong:
            cuts = sorted({0, *(int(match[group]) for _, match in marks for group in (3, 4))})
            sizes = (len(squeeze(reading[start:end])) for start, end in pairwise(cuts))
            offset = dict(zip(cuts, accumulate(sizes, initial=0), strict=True))
            return {each[1]: Span(offset[int(each[3])], offset[int(each[4])], _as_name(each[2])) for _, each in marks}
        faults.append(wrong)
    message = "the text file has other words at these offsets. Restore the text that was annotated."
    raise InputError(message, path, min(faults, key=len)[0])


def _agrees(found: str, entity: re.Match[str]) -> bool:
    found, words = squeeze(found), entity[5].split()
    return bool(words and found) and found.startswith(squeeze(words[0]))


def _as_name(label: str) -> str:
    return re.sub(r"\W+", "_", label.lower())
