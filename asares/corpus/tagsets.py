"""Tagsets, as tables that give each tag its Universal Dependencies part of speech and features."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

from asares.errors import AsaresError, InputError
from asares.resources import bundled
from asares.tables import read_table

UPOS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
# The tables of each tagset, and the language that it implies. Of two that fit equally well, the first is taken.
BUILT_IN: dict[str, tuple[tuple[str, ...], str | None]] = {
    "ud": (("ud",), None),
    "penn": (("penn",), "en"),
    "treetagger-en": (("treetagger-en", "penn"), "en"),
    "treetagger-fr": (("treetagger-fr",), "fr"),
    "stts": (("stts",), "de"),
    "ftb": (("ftb",), "fr"),
    "multext": (("multext",), None),
    "claws": (("claws",), "en"),
}
_RECOGNISED = 0.9  # the share of words whose tags a table must know


@dataclass(frozen=True)
class _Entry:
    tag: re.Pattern[str]
    upos: str
    feats: str
    lemma: str  # the entry holds only for these lemmas,
    before: str  # and only before these tags, adverbs aside


class Tagset:
    def __init__(self, name: str, tables: list[Path], language: str | None = None) -> None:
        self.name, self.language = name, language
        entries = [entry for table in tables for entry in _entries(table)]
        self._plain = [entry for entry in entries if not (entry.lemma or entry.before)]
        self._conditional = [entry for entry in entries if entry.lemma or entry.before]
        self._meanings: dict[str, tuple[str, str]] = {}

    def meaning(self, tag: str) -> tuple[str, str]:
        """The part of speech of the first entry that gives one, and the features of all. VBG|NN counts as VBG."""
        if tag not in self._meanings:
            entries = [entry for entry in self._plain if entry.tag.fullmatch(tag)]
            feats = {feat.partition("=")[0]: feat for entry in entries[::-1] for feat in entry.feats.split("|") if feat}
            meaning = next((entry.upos for entry in entries if entry.upos), ""), "|".join(sorted(feats.values()))
            self._meanings[tag] = meaning if entries or "|" not in tag else self.meaning(tag.partition("|")[0])
        return self._meanings[tag]

    def coverage(self, tags: Mapping[str, int]) -> float:
        return sum(count for tag, count in tags.items() if self.meaning(tag)[0]) / (sum(tags.values()) or 1)

    def translate(self, words: pl.DataFrame) -> pl.DataFrame:
        """Fill in upos and feats from xpos. Features that are already in UD's style are kept."""
        tag, tags = pl.col("xpos"), words["xpos"].unique().to_list()
        upos, feats = (
            tag.replace_strict(tags, [self.meaning(each)[part] for each in tags], return_dtype=pl.String)
            for part in (0, 1)
        )
        own = pl.col("feats").str.contains("^[A-Z][a-z]+[A-Za-z]*=")
        words = words.with_columns(upos=upos, feats=pl.when(own).then("feats").otherwise(feats))
        skipped = pl.col("upos").is_in(["ADV", "PART"]) & (tag != "TO")
        following = pl.when(pl.col("start")).then(pl.lit("")).when(~skipped).then(tag).backward_fill().shift(-1)
        upos = pl.col("upos")
        for entry in reversed(self._conditional):
            holds = tag.is_in([each for each in tags if entry.tag.fullmatch(each)])
            for text, pattern in ((pl.col("lemma"), entry.lemma), (pl.col("following"), entry.before)):
                holds &= text.str.contains(f"^(?:{pattern})$") if pattern else True
            upos = pl.when(holds).then(pl.lit(entry.upos)).otherwise(upos)
        return words.with_columns(following=following).with_columns(upos=upos).drop("following")


def load_tagset(name: str) -> Tagset:
    """A built-in tagset, or the user's table."""
    if name.lower() in BUILT_IN:
        return _built_in(name.lower())
    if not Path(name).is_file():
        raise AsaresError(f"No tagset or file is named {name!r}. Choose from {', '.join(BUILT_IN)}, or give a table.")
    return Tagset(Path(name).name, [Path(name)])


def recognise(tags: Mapping[str, int]) -> Tagset | None:
    """The built-in tagset that knows most of these tags, given with their frequencies."""
    best, share = None, 0.0
    for tagset in map(_built_in, BUILT_IN):
        if (coverage := tagset.coverage(tags)) > share:
            best, share = tagset, coverage
        if share == 1:
            break
    return best if share >= _RECOGNISED else None


@cache
def _built_in(name: str) -> Tagset:
    tables, language = BUILT_IN[name]
    return Tagset(name, [bundled("grammars", "tagsets", f"{table}.tsv") for table in tables], language)


def _entries(path: Path) -> list[_Entry]:
    entries = []
    for row in read_table(path, ["tag", "upos"], ["feats", "lemma", "before"]).iter_rows(named=True):
        tag, upos, feats = row["tag"], row["upos"].upper(), row.get("feats", "").strip("_")
        if upos and upos not in UPOS:
            raise InputError(f"{row['upos']!r} is not one of {', '.join(sorted(UPOS))}.", path, row["line"])
        lemma, before = ("|".join(map(_pattern, row.get(name, "").split())) for name in ("lemma", "before"))
        entries.append(_Entry(re.compile("|".join(map(_pattern, tag.split()))), upos, feats, lemma, before))
    return entries


def _pattern(wildcard: str) -> str:
    """A regular expression for a tag in which * stands for any characters and ? for one, unless it is the whole tag."""
    if len(wildcard) == 1:
        return re.escape(wildcard)
    return re.escape(wildcard).replace(r"\*", ".*").replace(r"\?", ".")
