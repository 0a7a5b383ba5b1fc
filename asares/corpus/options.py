"""How to read a corpus. Kept free of heavy imports, since the command line needs it for ``--help``."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ReadOptions:
    """Every field matches the command-line option of its name. What is left as None follows from the files."""

    format: str | None = None
    columns: str | None = None  # names separated by commas: "form,lemma,tag"
    tagset: str | None = None  # a built-in name, or the path of a table
    encoding: str | None = None
    language: str | None = None
    model: str | None = None  # the spaCy model that tags raw text
    terms: str | None = None  # "auto", or the path of a list
    stop_list: Path | None = None
    corrections: Path | None = None
    where: tuple[str, ...] = ()  # conditions on metadata: "genre=manual"
    workers: int | None = None
    scheduler: str | None = None
