"""Kohavi's decision table: the majority concept for each combination of values of a few chosen attributes."""

import heapq
from dataclasses import dataclass

import numpy as np

from asares.forms.learners.model import Examples, Guesses
from asares.forms.learners.splitting import verdict
from asares.forms.spaces import Rows

_PATIENCE = 5  # steps of the search without a gain


@dataclass(frozen=True)
class DecisionTable:
    examples: Examples
    attributes: list[int]
    cells: dict[tuple[int, ...], Rows]  # the count of each concept

    def guess(self, rows: Rows) -> Guesses:
        keys, totals = self.examples.space.nominal.codes[rows][:, self.attributes].tolist(), self.examples.totals
        return Guesses.from_votes(
            np.array([self.cells.get(tuple(key), totals) for key in keys]).reshape(-1, len(totals))
        )

    def describe(self) -> str:
        attributes = [self.examples.space.nominal.attributes[attribute] for attribute in self.attributes]
        lines = [
            f"{' and '.join(a.test(v) for a, v in zip(attributes, key, strict=True))}: {verdict(counts, self.examples)}"
            for key, counts in sorted(self.cells.items())
            if key
        ]
        return "\n".join([*lines, f"otherwise: {self.examples.commonest(self.examples.totals)}"])


def decision_table(examples: Examples) -> DecisionTable:
    columns = np.ascontiguousarray(examples.space.nominal.codes[examples.rows].T)
    attributes = _choose_attributes(examples, columns)
    cells: dict[tuple[int, ...], Rows] = {}
    for key, label in zip(columns[attributes].T.tolist(), examples.labels, strict=True):
        cells.setdefault(tuple(key), np.zeros(len(examples.concepts), dtype=np.intp))[label] += 1
    return DecisionTable(examples, attributes, cells)


def _choose_attributes(examples: Examples, columns: np.ndarray) -> list[int]:
    """Best-first forward search, by leave-one-out accuracy."""
    sizes = examples.space.nominal.sizes
    best: frozenset[int] = frozenset()
    best_score = _right_when_left_out(np.zeros_like(examples.labels), examples)
    queue, seen, stale = [(-best_score, 0, best)], {best}, 0
    while queue and stale < _PATIENCE:
        chosen = heapq.heappop(queue)[2]
        groups = np.zeros_like(examples.labels)
        for attribute in chosen:
            groups = np.unique(groups * sizes[attribute] + columns[attribute], return_inverse=True)[1]
        stale += 1
        for attribute, column in enumerate(columns):
            if (extended := chosen | {attribute}) not in seen:
                seen.add(extended)
                score = _right_when_left_out(groups * sizes[attribute] + column, examples)
                heapq.heappush(queue, (-score, len(seen), extended))
                if score > best_score:
                    best, best_score, stale = extended, score, 0
    return sorted(best)


def _right_when_left_out(keys: Rows, examples: Examples) -> int:
    """How many forms get their own concept from the other forms with the same key."""
    width = len(examples.concepts)
    if keys.max() > len(keys) // 4:
        keys = np.unique(keys, return_inverse=True)[1]
    counts = np.bincount(keys * width + examples.labels, minlength=(keys.max() + 1) * width).reshape(-1, width)
    sizes = counts.sum(axis=1)
    alone = counts[sizes == 1, examples.totals.argmax()].sum()
    # Only a cell's leading concept can win without one of its forms. A tie goes to the first concept.
    ranks = counts[sizes > 1] * width - np.arange(width)
    cells, leaders = np.arange(len(ranks)), ranks.argmax(axis=1)
    leads = ranks[cells, leaders]
    ranks[cells, leaders] = -width
    return int(alone + ((leads + leaders) // width)[leads - width > ranks.max(axis=1)].sum())
