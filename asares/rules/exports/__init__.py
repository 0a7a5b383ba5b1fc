"""Rules and pairs in the formats of other tools. A format is one entry of `FORMATS`, imported when it is used."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from asares.errors import AsaresError

if TYPE_CHECKING:
    from asares.learning.run import Run


@dataclass(frozen=True)
class Exported:
    """A text, a binary file, or the texts of a folder by name."""

    content: str | bytes | Mapping[str, str]
    refused: Mapping[int, str] = field(default_factory=dict)  # why the format cannot express each rule left out
    notes: tuple[str, ...] = ()  # what the user must know to get the same results

    def save(self, path: str | Path) -> None:
        from asares.storage import replacing_file, replacing_folder

        if isinstance(self.content, Mapping):
            with replacing_folder(path) as folder:
                for name, text in self.content.items():
                    (folder / name).write_bytes(text.encode())
        else:
            with replacing_file(path) as temporary:
                temporary.write_bytes(self.content.encode() if isinstance(self.content, str) else self.content)


@dataclass(frozen=True)
class Format:
    function: str  # "module:function" in this package. It takes a Run and returns an Exported.
    name: str  # of the file or folder, where it cannot go to standard output
    has_attributes: bool = False  # the function also takes the corpus's own names for its attributes


FORMATS = {
    "cql": Format("cql:sketch_engine", "rules.cql", has_attributes=True),
    "cqp": Format("cql:cqp", "rules.cqp", has_attributes=True),
    "sketch-grammar": Format("cql:sketch_grammar", "rules.wsdef", has_attributes=True),
    "spacy": Format("matchers:spacy_patterns", "rules.spacy.json"),
    "xlsx": Format("tables:workbook", "pairs.xlsx"),
    "csv": Format("tables:csv", "pairs.csv"),
    "jsonl": Format("tables:json_lines", "pairs.jsonl"),
    "tbx": Format("terminology:tbx", "pairs.tbx"),
    "solr": Format("terminology:solr", "synonyms.txt"),
    "elasticsearch": Format("terminology:elasticsearch", "synonyms.json"),
    "aleph": Format("aleph:task", "aleph"),
    "popper": Format("popper:task", "popper"),
}


def find_format(name: str) -> Format:
    key = name.strip().lower().replace("_", "-")
    if key not in FORMATS:
        guess = "".join(f"Did you mean {similar}? " for similar in get_close_matches(key, FORMATS, n=1))
        raise AsaresError(f"there is no export format {name!r}. {guess}The formats are {', '.join(FORMATS)}.")
    return FORMATS[key]


def export(run: "Run", to: str, attributes: Mapping[str, str] | None = None, top: int | None = None) -> Exported:
    """The run's rules or pairs in a format. ``attributes`` renames those of CQL, as in ``{"xpos": "tag"}``.

    ``top`` keeps only so many of the accepted pairs.
    """
    target = find_format(to)
    if attributes and not target.has_attributes:
        raise AsaresError(f"the format {to} has no attributes to rename. Leave out --attributes.")
    module, _, name = target.function.partition(":")
    if top is not None:
        if module not in ("tables", "terminology") or top < 1:
            raise AsaresError("--top takes a number of pairs, from 1, for a format that lists pairs.")
        run = replace(run, pairs=run.pairs.filter(accepted=1).head(top))
    function = getattr(import_module(f"{__name__}.{module}"), name)
    exported: Exported = function(run, attributes or {}) if target.has_attributes else function(run)
    return exported
