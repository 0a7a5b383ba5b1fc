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


def ordered(
    clauses: list[tuple[int, tuple[int, ...]]],
    features: NDArray[np.uint8],
    labels: NDArray[np.int32],
    weights: NDArray[np.float64],
    limits: Limits,
) -> list[FoundRule]:
    """The surest clauses first, without those that add little or nothing to the ones before them."""
    priors = {label: weights[labels == label].sum() / weights.sum() for label, _ in clauses}

    def rated(label: int, ids: tuple[int, ...], among: NDArray[np.float64]) -> FoundRule:
        covered = among * covers[ids]
        positives, total = float(covered[labels == label].sum()), float(covered.sum())
        confidence = (positives + _DOUBT * priors[label]) / (total + _DOUBT)
        return FoundRule(label, ids, round(positives, 2), round(total - positives, 2), round(float(confidence), 4))

    covers = {
        ids: np.unpackbits(np.bitwise_and.reduce(features[list(ids)]), count=len(labels), bitorder="little")
        for _, ids in clauses
    }
    rules, left = [], weights
    for label, ids in sorted(clauses, key=lambda clause: -rated(*clause, weights).confidence):
        rule = rated(label, ids, left)
        if (
            rule.positives >= _LEAST_GAIN * limits.support
            and rule.negatives * (1 - limits.noise) <= limits.noise * rule.positives
        ):
            rules.append(rule)
            left = left * (1 - covers[ids])
    return rules
