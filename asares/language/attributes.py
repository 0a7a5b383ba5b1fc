"""What the corpus and the lexicon say of each token, as arrays."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from asares.corpus.columns import Column, Corpus, Indices, Mask, numbered
from asares.language.vocabulary import ATTRIBUTES
from asares.lexicon.lexicon import Lexicon

# No sense is chosen. A word has a class or a hypernym when this much of its sense weight lies under it.
LEAST_SHARE = {"sem": 0.0, "supersense": 0.25, "kind_of": 0.25, "verb_print": 0.0}
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v"}
_WORD = ["lemma", "pos"]
# Every pass, round and report asks again. What was worked out lasts as long as its corpus or its lexicon.
_attributes = WeakKeyDictionary[Corpus, dict[tuple[str, Lexicon | None], "Attribute"]]()
_answers = WeakKeyDictionary[Lexicon, dict[str, tuple[pl.DataFrame, pl.DataFrame]]]()


def spans(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Every number of every range, each with the row of its range."""
    sizes = np.maximum(ends - starts, 0)
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    shifts = (starts - (np.cumsum(sizes) - sizes)).astype(np.int32)
    return rows, np.arange(len(rows), dtype=np.int32) + shifts.take(rows)


@dataclass(frozen=True)
class Attribute:
    """Any number of values for each token. Tokens of one kind share theirs."""

    kinds: Indices  # of each token
    table: pl.DataFrame  # kind, value; sorted by kind

    @cached_property
    def _values(self) -> Column:
        return Column.of(self.table["value"])

    @property
    def names(self) -> pl.Series:
        return self._values.values

    def holds(self, *values: str) -> Mask:
        """Whether each token has one of the values."""
        chosen = np.zeros(len(self._offsets), dtype=bool)
        for value in values:
            chosen[self.table["kind"].filter(self.table["value"] == value).to_numpy()] = True
        return chosen.take(self.kinds)

    def values_of(self, tokens: Indices) -> tuple[Indices, Indices]:
        """Each value of each of the tokens: the token's row, and the value's place in ``names``."""
        kinds = self.kinds[tokens]
        rows, places = spans(self._offsets[kinds], self._offsets[kinds + 1])
        return rows, self._values.codes[places]

    @cached_property
    def _offsets(self) -> Indices:
        kinds = np.arange(self.kinds.max(initial=0) + 2)
        return np.searchsorted(self.table["kind"].to_numpy(), kinds).astype(np.int32)


def attribute(name: str, corpus: Corpus, lexicon: Lexicon | None) -> Attribute:
    """One of the attributes that vocabulary.ATTRIBUTES lists."""
    known = _attributes.setdefault(corpus, {})
    if (name, lexicon) not in known:
        known[name, lexicon] = _computed(name, corpus, lexicon)
    return known[name, lexicon]


def _computed(name: str, corpus: Corpus, lexicon: Lexicon | None) -> Attribute:
    if name == "has_dependent":
        links = pl.DataFrame({"kind": corpus.heads, "value": corpus.words["deprel"]}).filter(pl.col("kind") >= 0)
        return _attribute(np.arange(len(corpus), dtype=np.int32), links)
    if name in LEAST_SHARE:
        return _semantic(name, corpus, lexicon)
    column = corpus.column(ATTRIBUTES[name])
    return _attribute(column.codes, _annotated(name, column.values, lexicon))


def values_in(name: str, cell: str, lexicon: Lexicon | None) -> list[str]:
    """An attribute's values in a cell of its column."""
    if not cell:
        return []
    if name == "feature":  # Case=Acc,Nom has two values
        features = (feature.partition("=") for feature in cell.split("|"))
        return [key + sign + value for key, sign, values in features for value in values.split(",")]
    if name == "sem":
        parents = lexicon.class_parents if lexicon else {}
        return [ancestor for value in cell.split(",") for ancestor in _lineage(value, parents)]
    if name == "entity":
        return [cell.removeprefix("B-").removeprefix("I-")]
    return [cell.lower() if name == "form" else cell]


def lexical(name: str, words: pl.DataFrame, lexicon: Lexicon | None) -> pl.DataFrame:
    """The frame of words, which has ``lemma`` and ``upos``, with a row for each ``value`` that the lexicon gives."""
    if lexicon is None:
        return words.clear().with_columns(value=pl.lit(""))
    known = words.with_columns(pos=pl.col("upos").replace_strict(WORDNET_POS, default=None)).drop_nulls("pos")
    answers, wanted = _answers.setdefault(lexicon, {}), known.select(pl.col(*_WORD).cast(pl.String)).unique()
    asked, found = answers.get(name) or (wanted, _looked_up(name, wanted, lexicon))
    if len(new := wanted.join(asked, on=_WORD, how="anti")):
        asked, found = pl.concat([asked, new]), pl.concat([found, _looked_up(name, new, lexicon)])
    answers[name] = asked, found
    return known.join(found, on=_WORD, maintain_order="left_right").drop("pos")


def _looked_up(name: str, words: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    look_up = {"kind_of": lexicon.hypernyms, "verb_print": lexicon.prints}.get(name, lexicon.classes)
    found = look_up(words).filter(pl.col("share") >= LEAST_SHARE[name])
    if look_up == lexicon.classes:
        found = found.filter(pl.col("value").is_in(lexicon.user.names) == (name == "sem"))
    return found.drop("share")


def _semantic(name: str, corpus: Corpus, lexicon: Lexicon | None) -> Attribute:
    if name == "sem" and not (lexicon and lexicon.user.names):  # only the corpus has any
        return _attribute(corpus.column(name).codes, _annotated(name, corpus.column(name).values, lexicon))
    examples, kinds = numbered(*(corpus.column(each).codes for each in ("lemma", "upos", "sem")))
    words = corpus.words.select("lemma", "upos", "sem")[examples].with_row_index("kind")
    tables = [lexical(name, words, lexicon).select("kind", "value")]
    if name == "sem":
        tables.insert(0, _annotated(name, words["sem"], lexicon))
    return _attribute(kinds, pl.concat(tables))


def _annotated(name: str, cells: pl.Series, lexicon: Lexicon | None) -> pl.DataFrame:
    if name not in ("feature", "sem", "entity", "form"):  # the cell is the value
        return cells.to_frame("value").with_row_index("kind")
    rows = [(kind, value) for kind, cell in enumerate(cells.to_list()) for value in values_in(name, cell, lexicon)]
    return pl.DataFrame(rows, schema={"kind": pl.UInt32, "value": pl.String}, orient="row")


def _attribute(kinds: Indices, table: pl.DataFrame) -> Attribute:
    present = table.filter(pl.col("value") != "").unique(maintain_order=True)
    return Attribute(kinds, present.sort("kind", maintain_order=True))


def _lineage(name: str, parents: dict[str, str]) -> list[str]:
    return [name, *_lineage(parents[name], parents)] if name in parents else [name]
