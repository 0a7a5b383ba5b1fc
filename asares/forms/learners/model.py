"""What every learner takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from asares.forms.spaces import Floats, Rows, Space


@dataclass(frozen=True)
class Examples:
    """The labelled forms of a space."""

    space: Space
    rows: Rows
    labels: Rows  # for each of those rows, a place in `concepts`
    concepts: Sequence[str]

    @classmethod
    def of(cls, space: Space, concepts: Sequence[str]) -> "Examples":
        """From each form's concept, which is empty where it has none."""
        rows = [row for row, concept in enumerate(concepts) if concept]
        names = sorted({concepts[row] for row in rows})
        code_of = {name: code for code, name in enumerate(names)}
        labels = [code_of[concepts[row]] for row in rows]
        return cls(space, np.array(rows, dtype=np.intp), np.array(labels, dtype=np.intp), names)

    def where(self, chosen: np.ndarray) -> "Examples":
        return Examples(self.space, self.rows[chosen], self.labels[chosen], self.concepts)

    def commonest(self, counts: Rows) -> str:
        return self.concepts[int(counts.argmax())]

    @property
    def verbs(self) -> Rows:
        """A number for each example's verb, particles ignored."""
        return np.unique([self.space.forms[row].bare_verb for row in self.rows.tolist()], return_inverse=True)[1]

    @cached_property
    def totals(self) -> Rows:
        return np.bincount(self.labels, minlength=len(self.concepts))


@dataclass(frozen=True)
class Guesses:
    labels: Rows  # -1 where the model has no answer
    strengths: Floats  # from 0 to 1, on the learner's own scale

    @classmethod
    def from_votes(cls, votes: np.ndarray) -> "Guesses":
        """The concept with most votes, the first on a tie, and its share of them."""
        totals = votes.sum(axis=1)
        return cls(np.where(totals > 0, votes.argmax(axis=1), -1), votes.max(axis=1) / np.where(totals > 0, totals, 1))


class Model(Protocol):
    def guess(self, rows: Rows) -> Guesses: ...

    def describe(self) -> str:
        """The model in a form that a person can read."""
        ...


Learner = Callable[[Examples], Model]
