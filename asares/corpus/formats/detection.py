"""Which format a file is in, and what its columns hold. Where that is not plain, the user is told what to pass."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from asares.corpus.formats import conllu, semeval, vertical, wordtag
from asares.corpus.formats.block import Layout
from asares.corpus.options import ReadOptions
from asares.corpus.sources import Source
from asares.corpus.tagsets import recognise
from asares.errors import AsaresError, InputError
from asares.progress import log

FORMATS = {
    "conllu": (".conllu", ".conllup"),
    "treetagger": (".tt",),
    "vertical": (".vrt", ".vert"),
    "wordtag": (".pos",),
    "docbin": (".spacy",),
    "brat": (),
    "semeval": (),
    "text": (),
}
_FIELDS = ("id", "form", "lemma", "lempos", "upos", "xpos", "feats", "head", "deprel", "misc", "sem", "entity")
_SYNONYMS = {"word": "form", "token": "form", "tag": "xpos", "pos": "xpos", "ner": "entity", "supersense": "sem"}
_DECLARED = re.compile(r"(?m)^(?:#\s*global\.columns\s*=|<!--\s*#vrt positional-attributes:)(.*?)(?:-->)?\s*$")
_CONTENT = re.compile(r"(?m)^(?!#| *<[^\t\n]*>[ \t]*$)[ \t]*\S.*")
_TABLES = (".tsv", ".csv", ".xlsx", ".json")
_SAMPLE = 300  # lines


def named_format(source: Source, options: ReadOptions) -> str | None:
    """The format that the user or the file's name gives."""
    if options.format:
        name = options.format.lower().replace("-", "").removesuffix("plus")
        if name not in FORMATS:
            raise AsaresError(f"Unknown format {options.format!r}. Choose from {', '.join(FORMATS)}.")
        return name
    suffix = source.plain_name.suffix.lower()
    if suffix == ".txt" and source.path.with_suffix(".ann").exists():
        return "brat"
    return next((name for name, suffixes in FORMATS.items() if suffix in suffixes), None)


def is_tagged(source: Source) -> bool:
    """Whether its name shows it."""
    return any(source.plain_name.suffix.lower() in suffixes for suffixes in FORMATS.values())


def without_companions(sources: list[Source]) -> list[Source]:
    """In a folder, leave out what goes with a tagged file: its raw text, and tables such as its examples."""
    tagged = {source.document for source in sources if source.in_folder and is_tagged(source)}
    kept, companions = list[Source](), list[Source]()
    for source in sources:
        suffix = source.plain_name.suffix.lower()
        beside = (suffix == ".txt" and source.document in tagged) or (suffix in _TABLES and tagged)
        (companions if source.in_folder and beside else kept).append(source)
    if companions:
        names = ", ".join(source.name for source in companions[:5])
        log.warning("Left out %d raw texts or tables beside the tagged files: %s", len(companions), names)
    return kept


def evident_format(head: str) -> str:
    """The format that the first lines show. Whatever shows no annotation is raw text."""
    lines = _content(head)
    if not lines or head.lstrip().startswith(("# global.columns", "# sent_id", "# newdoc")):
        return "conllu"
    if semeval.SENTENCE.match(lines[0]):
        return "semeval"
    if _mostly([bool(re.match(r"[\d.-]+\t[^\t]*\t", line)) for line in lines]):
        return "conllu"
    if _mostly([bool(re.match(r" *\S[^\t]{0,60}\t *\S+ *(\t|$)", line)) for line in lines]):
        return "treetagger" if re.search(r"\t *SENT\b", head) else "vertical"
    return "wordtag" if _separator(_items(lines)) else "text"


def choose_layout(name: str, head: str, source: Source, options: ReadOptions) -> Layout:
    lines, columns = _content(head, 20 if name == "conllu" else _SAMPLE), None
    if options.columns:
        columns = _columns(options.columns)
    elif declared := _DECLARED.search(head[:10_000]):
        columns = _columns(declared[1], lenient=True)
    if name == "wordtag":
        items = _items(lines)
        separator = _separator(items) or "/"
        width = _usual(sorted(item.count(separator) + 1 for item in items)) or 2
        rows = [item.rsplit(separator, width - 1) for item in items]
        return wordtag.layout(head, columns or _evident_columns(rows, source), separator)
    rows = [[field.strip() for field in line.rstrip().split("\t")] for line in lines]
    if name != "conllu":
        return vertical.layout(head, columns or _evident_columns(rows, source), name)
    if columns is None and 2 < _usual(list(map(len, rows))) < len(conllu.COLUMNS) - 1:
        width = _usual(list(map(len, rows)))
        likely = ["id", "form", "lemma", "tag", "feats", *"_" * width][:width]
        raise InputError(
            f"{width} fields, where CoNLL-U has 10. Name them: likely --columns {','.join(likely)}", str(source)
        )
    if columns and "id" not in columns:
        return vertical.layout(head, columns, "conllu-plus")
    return conllu.layout(columns or conllu.COLUMNS)


def _content(head: str, count: int = _SAMPLE) -> list[str]:
    """The first lines that are neither blank, comments nor markup."""
    return [match[0] for match in islice(_CONTENT.finditer(head), count)]


def _items(lines: Sequence[str]) -> list[str]:
    return [item for item in " ".join(lines).split()[: 3 * _SAMPLE] if not re.match(wordtag.DECORATION, item)]


def _separator(items: Sequence[str]) -> str | None:
    held = {mark: [mark in item[1:-1] for item in items] for mark in wordtag.SEPARATORS}
    return max((mark for mark in held if _mostly(held[mark])), key=lambda mark: sum(held[mark]), default=None)


def _mostly(tests: Sequence[bool]) -> bool:
    return sum(tests) > 0.8 * len(tests)


def _usual(numbers: Sequence[int]) -> int:
    return Counter(numbers).most_common(1)[0][0] if numbers else 0


def _columns(text: str, lenient: bool = False) -> tuple[str, ...]:
    """The fields that a list names. A file's own list may name some that asares has no use for."""
    columns: list[str] = []
    for word in text.lower().replace(",", " ").split():
        name = _SYNONYMS.get(word, word)
        if name not in _FIELDS or name in columns:
            if not lenient and name not in ("_", "-", "deps"):
                raise AsaresError(f"--columns: {word!r} is unknown or repeated. Use tag, {', '.join(_FIELDS)} or _.")
            name = "_"
        columns.append(name)
    if "form" not in columns:
        raise AsaresError(f"The columns {text.strip()!r} lack the word itself. Name it with --columns, as form.")
    return tuple(columns)


def _evident_columns(rows: Sequence[Sequence[str]], source: Source) -> tuple[str, ...]:
    """The word comes first. A lemma begins like its word; a tag is in a known tagset, or is the only field left."""
    width = _usual(list(map(len, rows))) or 1
    fields = list(zip(*(row for row in rows if len(row) == width), strict=True))
    columns = ["form", *"_" * (width - 1)]

    def is_lemma(at: int) -> bool:
        pairs = [(form, other) for form, other in zip(fields[0], fields[at], strict=True) if other != "<unknown>"]
        return 2 * sum(form[:2].lower() == other[:2].lower() for form, other in pairs) > len(pairs) or not pairs

    if lemmas := [at for at in range(1, width) if is_lemma(at)]:
        suffixed = _mostly([bool(re.search(".-[a-z]$", lemma)) for lemma in fields[lemmas[0]]])
        columns[lemmas[0]] = "lempos" if suffixed else "lemma"
    free = [at for at in range(1, width) if at not in lemmas]
    if tags := [at for at in free if recognise(Counter(fields[at]))] or (free if len(free) == 1 else []):
        columns[tags[0]] = "xpos"
    if free and (not tags or len(lemmas) > 1):
        if not tags:
            columns[max(free, key=lambda at: len(set(fields[at])))] = "xpos"
        likely = ",".join(columns).replace("xpos", "tag")
        raise InputError(f"the {width} fields are unclear. Name them: likely --columns {likely}", str(source))
    return tuple(columns)
