"""The core of the tree learners: nodes, how well each attribute splits one, and C4.5's estimate of its errors."""

import math
from dataclasses import dataclass, field

import numpy as np

from asares.forms.learners.model import Examples
from asares.forms.spaces import Floats, Rows

LEAST_BRANCH = 2  # C4.5 splits only where two branches get this many forms
PRUNING_MARGIN = 0.1  # the simpler tree wins unless it is worse by this many errors
_CONFIDENCE, _DEVIATIONS = 0.25, 0.6744897501960817  # C4.5's pruning level, and its quantile in a normal distribution


@dataclass
class Node:
    members: Rows  # places among the examples
    counts: Rows  # of each concept
    attribute: int | None = None
    branches: dict[int, "Node"] = field(default_factory=dict)  # by the attribute's value; an empty one is left out

    @property
    def errors(self) -> int:
        return len(self.members) - int(self.counts.max())

    @property
    def estimated_errors(self) -> float:
        """As a leaf: the upper end of a confidence interval around its errors."""
        size, errors = len(self.members), self.errors
        if errors == 0:
            return float(size * (1 - _CONFIDENCE ** (1 / size)))
        rate, z = (errors + 0.5) / size, _DEVIATIONS
        spread = z * math.sqrt(rate * (1 - rate) / size + (z / size) ** 2 / 4)
        return size * (rate + z * z / (2 * size) + spread) / (1 + z * z / size)

    def leaves(self) -> list["Node"]:
        return [leaf for branch in self.branches.values() for leaf in branch.leaves()] or [self]

    def make_leaf(self) -> None:
        self.attribute, self.branches = None, {}


@dataclass(frozen=True)
class Splits:
    """A node's possible splits, in the order of the attributes. Information is in bits per form."""

    attributes: Rows
    gains: Floats
    split_entropies: Floats
    large_branches: Rows


class Splitter:
    def __init__(self, examples: Examples) -> None:
        self.nominal = examples.space.nominal
        self._examples = examples
        self._unusual = self.nominal.unusual[examples.rows]
        sizes = np.arange(len(examples.rows) + 1)
        self._n_log_n = sizes * np.log2(np.maximum(sizes, 1))

    def node(self, members: Rows) -> Node:
        return Node(members, np.bincount(self._examples.labels[members], minlength=len(self._examples.concepts)))

    def root(self) -> Node:
        return self.node(np.arange(len(self._examples.rows)))

    def values(self, members: Rows, attribute: int) -> Rows:
        return np.asarray(self.nominal.codes[self._examples.rows[members], attribute], dtype=np.intp)

    def divide(self, node: Node, attribute: int) -> dict[int, Node]:
        values, width = self.values(node.members, attribute), len(node.counts)
        cells = values * width + self._examples.labels[node.members]
        counts = np.bincount(cells, minlength=self.nominal.sizes[attribute] * width).reshape(-1, width)
        members, sizes = node.members[np.argsort(values, kind="stable")], counts.sum(axis=1).tolist()
        branches, start = {}, 0
        for value, size in enumerate(sizes):
            if size:
                branches[value] = Node(members[start : start + size], counts[value])
                start += size
        return branches

    def information(self, counts: Rows) -> Floats:
        """The entropy of the counts on the last axis, times their sum."""
        bits: Floats = self._n_log_n[counts.sum(axis=-1)] - self._n_log_n[counts].sum(axis=-1)
        return bits

    def splits(self, node: Node) -> Splits:
        """Only the values and concepts that occur in the node are counted."""
        cells, size = self._unusual[node.members], len(node.members)
        occurs = np.bincount(cells.ravel(), minlength=self.nominal.value_count + 1) > 0
        occurs[-1] = True  # the padding, which is dropped below
        values, totals = np.flatnonzero(occurs), node.counts[node.counts > 0]
        labels = (np.cumsum(node.counts > 0) - 1)[self._examples.labels[node.members]]
        cells = ((np.cumsum(occurs) - 1) * len(totals))[cells] + labels[:, None]
        counts = np.bincount(cells.ravel(), minlength=len(values) * len(totals)).reshape(len(values), -1)[:-1]
        owners = self.nominal.attribute_of[values[:-1]]
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        usual = totals - np.add.reduceat(counts, starts)
        sizes, usual_sizes = counts.sum(axis=1), usual.sum(axis=1)
        remaining = np.add.reduceat(self.information(counts), starts) + self.information(usual)
        branching = np.add.reduceat(self._n_log_n[sizes], starts) + self._n_log_n[usual_sizes]
        return Splits(
            owners[starts],
            ((self.information(totals) - remaining) / size).round(10),
            (self._n_log_n[size] - branching) / size,
            np.add.reduceat((sizes >= LEAST_BRANCH).astype(np.intp), starts) + (usual_sizes >= LEAST_BRANCH),
        )

    def by_gain(self, node: Node) -> int | None:
        """ID3's choice of an attribute."""
        if not node.errors:
            return None
        splits = self.splits(node)
        return int(splits.attributes[splits.gains.argmax()]) if splits.gains.max(initial=0) > 1e-6 else None

    def by_gain_ratio(self, node: Node) -> int | None:
        """C4.5's choice: the best gain ratio among the attributes of at least mean gain."""
        if not node.errors or len(node.members) < 2 * LEAST_BRANCH:
            return None
        splits = self.splits(node)
        allowed = splits.large_branches >= 2
        few_values = self.nominal.sizes < 0.3 * len(self._examples.rows)
        averaged = allowed & (few_values[splits.attributes] | ~few_values.any())
        if not averaged.any():
            return None
        allowed &= splits.gains >= splits.gains[averaged].mean() - 1e-3
        ratios = np.where(allowed, splits.gains / np.maximum(splits.split_entropies, 1e-9), 0)
        return int(splits.attributes[(ratios > ratios.max() - 1e-6).argmax()]) if ratios.max() > 1e-6 else None


def verdict(counts: Rows, examples: Examples) -> str:
    """A leaf's concept, with the forms it has right and all its forms."""
    return f"{examples.commonest(counts)} ({counts.max()} of {counts.sum()})"
