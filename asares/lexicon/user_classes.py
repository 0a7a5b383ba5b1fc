"""The user's own table of semantic classes: ``lemma``, ``class``, and optionally ``pos`` and ``parent``."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from asares.errors import InputError
from asares.tables import read_table

_PARTS = {"": "nv", "n": "n", "noun": "n", "propn": "n", "v": "v", "verb": "v"}


@dataclass(frozen=True)
class UserClasses:
    members: pl.DataFrame  # lemma, pos, value: each class of a word, and all the classes above it
    parents: dict[str, str]
    names: frozenset[str]


def read_user_classes(paths: Sequence[Path]) -> UserClasses:
    """A row with a lemma puts it in a class. A row with a parent, with or without a lemma, places the class."""
    listed: list[tuple[str, str, str]] = []
    parents: dict[str, str] = {}
    names: set[str] = set()
    for path in paths:
        for row in read_table(path, ["lemma", "class"], ["pos", "parent"]).iter_rows(named=True):
            name, parent, pos = row["class"], row.get("parent"), (row.get("pos") or "").lower()
            if not name:
                raise InputError("the class is empty. Fill it in or remove the row.", path, row["line"])
            if pos not in _PARTS:
                raise InputError(f"pos is {pos!r}. Write noun or verb, or leave it empty for both.", path, row["line"])
            if parent and name in _lineage(parent, parents):
                raise InputError(f"{name!r} would lie under itself. Change its parent.", path, row["line"])
            if parent and parents.setdefault(name, parent) != parent:
                raise InputError(f"{name!r} already lies under {parents[name]!r}. Keep one parent.", path, row["line"])
            names.add(name)
            listed += [(row["lemma"], part, name) for part in _PARTS[pos] if row["lemma"]]
    rows = [(lemma, pos, value) for lemma, pos, name in listed for value in _lineage(name, parents)]
    members = pl.DataFrame(rows, schema=dict.fromkeys(["lemma", "pos", "value"], pl.String), orient="row")
    members = members.with_columns(pl.col("lemma").str.normalize("NFC").str.to_lowercase())
    return UserClasses(members.unique(maintain_order=True), parents, frozenset({*names, *parents.values()}))


def _lineage(name: str, parents: dict[str, str]) -> list[str]:
    lineage = [name]
    while lineage[-1] in parents:
        lineage.append(parents[lineage[-1]])
    return lineage
