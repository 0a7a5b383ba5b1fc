"""The corpus in memory: one integer-coded array per annotation, and no object per token."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

Indices = NDArray[np.int32]
Mask = NDArray[np.bool_]

WORD_SCHEMA = pl.Schema(
    {
        "sentence": pl.Int32,  # row of the sentence table; never decreases
        "id": pl.Int32,  # the word id of CoNLL-U
        "form": pl.String,
        "lemma": pl.String,  # lower case, NFC, never empty
        "upos": pl.String,
        "xpos": pl.String,
        "feats": pl.String,  # as in CoNLL-U: Number=Sing|Person=3
        "head": pl.Int32,  # the head's position minus this word's; 0 for a root or an unparsed word
        "deprel": pl.String,
        "sem": pl.String,  # semantic classes, separated by commas
        "entity": pl.String,  # IOB: B-ORG, I-ORG
        "space_after": pl.Boolean,
        "stop": pl.Boolean,  # on the user's stop list: never an argument
    }
)
SENTENCE_SCHEMA = pl.Schema({"sent_id": pl.String, "document": pl.String, "file": pl.String})


@dataclass(frozen=True)
class Column:
    """An annotation of every token: ``values[codes[token]]``, with the empty string where it is absent."""

    codes: Indices
    values: pl.Series

    @classmethod
    def of(cls, texts: pl.Series) -> "Column":
        values = texts.unique(maintain_order=True)
        return cls(texts.cast(pl.Enum(values)).to_physical().cast(pl.Int32).to_numpy(), values)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Tagged sentences. A token is a row number of ``words``. No cell is null: an absent text is empty."""

    words: pl.DataFrame
    sentences: pl.DataFrame
    language: str | None = None

    def __len__(self) -> int:
        return self.words.height

    def column(self, name: str) -> Column:
        """The coded form of one of the text columns of ``words``."""
        if name not in self._columns:
            self._columns[name] = Column.of(self.words[name])
        return self._columns[name]

    def has(self, name: str) -> bool:
        """Whether any word carries the annotation."""
        return bool((self.words[name] != "").any())

    @cached_property
    def sentence_of(self) -> Indices:
        return self.words["sentence"].to_numpy()

    @cached_property
    def starts(self) -> Indices:
        """The first token of each sentence, and the number of tokens after the last."""
        return np.searchsorted(self.sentence_of, np.arange(self.sentences.height + 1)).astype(np.int32)

    @cached_property
    def heads(self) -> Indices:
        """The token that each token depends on, or -1."""
        offsets = self.words["head"].to_numpy()
        return np.where(offsets == 0, -1, np.arange(len(self)) + offsets).astype(np.int32)

    @cached_property
    def dependents(self) -> tuple[Indices, Indices]:
        """The tokens in the order of their heads, and where those of each head begin."""
        bounds = np.cumsum(np.bincount(self.heads + 1, minlength=len(self) + 1), dtype=np.int32)
        return np.argsort(self.heads, kind="stable").astype(np.int32), bounds

    def take(self, sentences: Indices) -> "Corpus":
        """The corpus of these sentences, given by their rows in rising order."""
        kept = np.zeros(self.sentences.height, dtype=bool)
        kept[sentences] = True
        renumbered = (np.cumsum(kept) - 1).astype(np.int32)[self.sentence_of]
        words = self.words.with_columns(sentence=renumbered).filter(kept[self.sentence_of])
        return Corpus(words, self.sentences.filter(kept), self.language)

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {}


def numbered(*columns: Indices) -> tuple[Indices, Indices]:
    """For rows of codes: one row of each kind, and the kind of each row. Kinds are numbered in sorted order."""
    keys = np.ravel_multi_index(columns, [column.max(initial=0) + 1 for column in columns])
    if keys.max(initial=0) < 4 * len(keys):  # counting is much faster than sorting, where it fits
        kinds = (np.cumsum(np.bincount(keys) > 0, dtype=np.int32) - 1)[keys]
    else:
        kinds = np.unique(keys, return_inverse=True)[1].astype(np.int32)
    examples = np.empty(kinds.max(initial=-1) + 1, dtype=np.int32)
    examples[kinds] = np.arange(len(kinds), dtype=np.int32)
    return examples, kinds


def concatenate(parts: Sequence[Corpus]) -> Corpus:
    """One corpus with the sentences of all the parts, in order."""
    offsets = np.cumsum([0, *(part.sentences.height for part in parts)]).tolist()
    words = [part.words.with_columns(pl.col("sentence") + offset) for part, offset in zip(parts, offsets, strict=False)]
    sentences = [part.sentences for part in parts]
    return Corpus(pl.concat(words, rechunk=True), pl.concat(sentences, rechunk=True), parts[0].language)
