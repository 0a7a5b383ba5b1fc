"""Precision, recall and F, from counts."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Scores:
    precision: float
    recall: float
    f: float

    @classmethod
    def from_counts(cls, hits: float, found: float, true: float) -> Self:
        """``hits`` of the ``found`` items are among the ``true`` ones. With no hit, every score is 0."""
        return cls(hits / found, hits / true, 2 * hits / (found + true)) if hits else cls(0.0, 0.0, 0.0)
