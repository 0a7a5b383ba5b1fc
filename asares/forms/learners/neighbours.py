"""IB1 and IBk: a form takes the concept of the labelled forms that differ from it in the fewest attributes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asares.forms.learners.model import Examples, Guesses
from asares.forms.spaces import Nominal, Rows

_BATCH = 1024


@dataclass(frozen=True)
class Neighbours:
    examples: Examples
    ties_vote: bool  # else the first of the nearest forms decides

    def guess(self, rows: Rows) -> Guesses:
        examples = self.examples
        ballots = np.eye(len(examples.concepts), dtype=np.float32)[examples.labels]
        votes = []
        for batch in np.array_split(rows, len(rows) // _BATCH + 1):
            distances = mismatches(examples.space.nominal, batch, examples.rows)
            nearest = distances == distances.min(axis=1, keepdims=True)
            votes.append(nearest @ ballots if self.ties_vote else ballots[nearest.argmax(axis=1)])
        return Guesses.from_votes(np.vstack(votes))

    def describe(self) -> str:
        return f"The nearest of {len(self.examples.rows)} labelled forms."


def mismatches(nominal: Nominal, rows: Rows, others: Rows) -> NDArray[np.float32]:
    """row × other: the number of attributes in which the two forms differ."""
    # Each unusual cell is a mismatch, less one if both forms fill the attribute, and one more if they agree on it.
    slot_of = np.append(nominal.attribute_of + nominal.value_count + 1, nominal.value_count)
    left, right = (np.hstack([cells, slot_of[cells]]) for cells in (nominal.unusual[rows], nominal.unusual[others]))
    size = slot_of.max() + 1
    shared = (np.bincount(left.ravel(), minlength=size) > 0) & (np.bincount(right.ravel(), minlength=size) > 0)
    shared[nominal.value_count] = False  # the padding
    column_of = np.where(shared, np.cumsum(shared), 0)

    def marks(cells: Rows) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        matrix = np.zeros((len(cells), shared.sum() + 1), dtype=np.float32)
        np.put_along_axis(matrix, column_of[cells], 1, axis=1)
        return matrix[:, 1:], (cells < nominal.value_count).sum(axis=1, dtype=np.float32)

    (left_marks, left_sizes), (right_marks, right_sizes) = marks(left), marks(right)
    return left_sizes[:, None] + right_sizes - left_marks @ right_marks.T


def first_neighbour(examples: Examples) -> Neighbours:
    return Neighbours(examples, ties_vote=False)


def voting_neighbours(examples: Examples) -> Neighbours:
    return Neighbours(examples, ties_vote=True)
