"""Putting the clauses of all labels into one list, in which the first that matches decides."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asares.language.relation import Limits

_DOUBT = 5  # examples' worth of belief that a rule is no better than chance
_LEAST_GAIN = 2 / 3  # of the support, in examples that a rule adds to those before it


@dataclass(frozen=True)
class FoundRule:
    """A conjunction of features, with its figures on the examples that no earlier rule covers."""

    label: int
    features: tuple[int, ...]
    positives: float
    negatives: float
    confidence: float


def varied(features: NDArray[np.uint8], groups: NDArray[np.int32], limits: Limits) -> NDArray[np.bool_]:
    """Whether each feature holds in enough groups to be in a rule. A group of -1 does not count."""
    counted = np.flatnonzero(groups >= 0)
    rows, columns = np.nonzero(np.unpackbits(features, axis=1, bitorder="little")[:, counted])
    reached = np.zeros((len(features), groups.max() + 1), dtype=bool)
    reached[rows, groups[counted][columns]] = True
    return np.asarray(reached.sum(axis=1) >= _LEAST_GAIN * limits.support)


def ordered(
    clauses: list[tuple[int, tuple[int, ...]]],
    features: NDArray[np.uint8],
    labels: NDArray[np.int32],
    weights: NDArray[np.float64],
    limits: Limits,
    groups: NDArray[np.int32] | None,
) -> list[FoundRule]:
    """The surest clauses first, without those that add little or nothing to the ones before them."""
    groups = np.arange(len(labels), dtype=np.int32) if groups is None else groups

    def weight(chosen: NDArray[np.float64]) -> float:
        """A group counts once, however many of its examples are chosen."""
        rows, heaviest = np.flatnonzero(chosen), np.zeros(len(labels))
        np.maximum.at(heaviest, groups[rows], chosen[rows])
        return float(heaviest.sum())

    members = {label: labels == label for label, _ in clauses}
    priors = {label: weight(weights * members[label]) / weight(weights) for label in members}

    def rated(label: int, ids: tuple[int, ...], among: NDArray[np.float64]) -> FoundRule:
        covered = among * covers[ids]
        positives, total = weight(covered * members[label]), weight(covered)
        confidence = (positives + _DOUBT * priors[label]) / (total + _DOUBT)
        return FoundRule(label, ids, round(positives, 2), round(total - positives, 2), round(float(confidence), 4))

    covers = {
        ids: np.unpackbits(np.bitwise_and.reduce(features[list(ids)]), count=len(labels), bitorder="little")
        for _, ids in clauses
    }
    rules, left = [], weights
    for label, ids in sorted(clauses, key=lambda clause: -rated(clause[0], clause[1], weights).confidence):
        rule = rated(label, ids, left)
        if (
            rule.positives >= _LEAST_GAIN * limits.support
            and rule.negatives * (1 - limits.noise) <= limits.noise * rule.positives
        ):
            rules.append(rule)
            left = left * (1 - covers[ids])
    return rules
