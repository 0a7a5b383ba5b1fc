"""Restricting a corpus to the documents whose metadata the user names."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

import numpy as np
import polars as pl

from asares.corpus.columns import SENTENCE_SCHEMA, Corpus
from asares.errors import AsaresError


class Selection:
    """Conditions such as ``genre=manual`` or ``year!=19*``. Several values for one key are alternatives."""

    def __init__(self, conditions: Sequence[str]) -> None:
        self.seen = set(SENTENCE_SCHEMA.names())  # the keys that the corpus has
        self._patterns: dict[tuple[str, bool], list[str]] = {}
        self._values: dict[str, set[str]] = {}  # some of those met, to explain an empty result
        self._kept = 0
        for condition in conditions:
            if not (match := re.fullmatch(r"\s*([^=]+?)\s*(!?)=(.*)", condition)):
                raise AsaresError(f"--where {condition!r} is not KEY=VALUE or KEY!=VALUE, such as genre=manual.")
            self._patterns.setdefault((match[1], not match[2]), []).append(match[3].strip().lower())
        self.keys = list(dict.fromkeys(key for key, _ in self._patterns))

    def apply(self, corpus: Corpus, metadata: pl.DataFrame) -> Corpus:
        """``metadata`` has a row a sentence, with the corpus's own columns and a column meta:KEY for other keys."""
        if not self.keys:
            return corpus
        kept = np.ones(metadata.height, dtype=bool)
        for (key, wanted), patterns in self._patterns.items():
            column = key if key in SENTENCE_SCHEMA else f"meta:{key}"
            if column not in metadata.columns:
                raise AsaresError(f"An index keeps no {key!r}. Give --where to `asares index`, or select by document.")
            values = metadata[column].unique().sort().to_list()
            self._values.setdefault(key, set()).update(values[:10])
            matching = [value for value in values if any(_matches(value.lower(), each) for each in patterns)]
            kept &= metadata[column].is_in(matching).to_numpy() == wanted
        self._kept += int(kept.sum())
        return corpus.take(np.flatnonzero(kept).astype(np.int32))

    def check(self) -> None:
        """Once the whole corpus is read, refuse a key that it lacks, or conditions that nothing meets."""
        for key in self.keys:
            if key not in self.seen:
                raise AsaresError(f"--where: the corpus has no {key!r}. It has: {', '.join(sorted(self.seen)[:40])}.")
        if self.keys and not self._kept:
            found = "; ".join(f"{key}: {', '.join(sorted(each - {''})[:10])}" for key, each in self._values.items())
            raise AsaresError(f"--where leaves no sentence. Among the values in the corpus are {found}.")


def _matches(value: str, pattern: str) -> bool:
    return value == pattern or fnmatchcase(value, pattern)
