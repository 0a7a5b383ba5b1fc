"""The way into the Prolog search, for any examples that can be described by yes-or-no features."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asares.language.relation import Limits
from asares.progress import log
from asares.prolog import engine

COUNTER_EXAMPLE = -1
_WEIGHT_LEVELS = 15  # four bit planes


@dataclass(frozen=True)
class FoundRule:
    """A conjunction of features, with its figures on the examples that no earlier rule covers."""

    label: int
    features: tuple[int, ...]
    positives: float
    negatives: float
    confidence: float


def pack(holds: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """A matrix of features by examples, as the bitsets that `learn_rules` takes."""
    return np.packbits(holds, axis=-1, bitorder="little")


def learn_rules(
    features: NDArray[np.uint8],
    labels: NDArray[np.int32],
    limits: Limits,
    weights: NDArray[np.float64] | None = None,
    seed: int = 0,
    anchors: Sequence[int] | None = None,
) -> list[FoundRule]:
    """An ordered list of rules. ``labels`` numbers each example's label from 0, or is `COUNTER_EXAMPLE`.

    Of two features that do equally well, the earlier is used. Weights are relative: their mean counts as one example.
    Where ``anchors`` lists features, each rule holds one of them.
    """
    levels = _quantised(weights) if weights is not None else np.ones(len(labels), dtype=np.int64)
    unit = float(levels.mean())
    priors = {label: levels[labels == label].sum() / levels.sum() for label in np.unique(labels[labels >= 0]).tolist()}
    distinct = {cover.tobytes(): number for number, cover in reversed(list(enumerate(features)))}
    chains = [f"chain({number},{_integer(features[number])})" for number in sorted(distinct.values())]
    classes = [
        f"label({label},{_integer(pack(labels == label))},{_bounds(limits, prior, unit)})"
        for label, prior in priors.items()
    ]
    planes = [_integer(pack(levels >> bit & 1 == 1)) for bit in range(int(levels.max()).bit_length())]
    seeds = np.random.default_rng(seed).permutation(np.flatnonzero(labels >= 0)).tolist()
    effort = f"effort({limits.seeds},{limits.clauses},{limits.seconds:f})"
    held = "any" if anchors is None else sorted({distinct[features[number].tobytes()] for number in anchors})
    goal = f"print_rules({_list(chains)},{held},{_list(classes)},examples({_list(planes)},{seeds}),{effort})"
    ending, rows = json.loads(engine.ask(goal))
    if ending == "timeout":
        log.warning("The search reached its limit of %g seconds. These are the best rules so far.", limits.seconds)
    return [
        FoundRule(label, tuple(sorted(ids)), p / unit, n / unit, (p + 2 * unit * priors[label]) / (p + n + 2 * unit))
        for label, ids, p, n in rows
    ]


def _quantised(weights: NDArray[np.float64]) -> NDArray[np.int64]:
    levels = np.maximum(1, np.rint(weights / weights.max() * _WEIGHT_LEVELS)).astype(np.int64)
    return np.asarray(levels // np.gcd.reduce(levels))


def _bounds(limits: Limits, prior: float, unit: float) -> str:
    function = {
        "m_estimate": f"m_estimate({prior:.12f},{limits.smoothing * unit:f})",
        "laplace": f"laplace({unit:f})",
        "relative_accuracy": f"relative_accuracy({prior:.12f})",
    }.get(limits.score, limits.score)
    support = max(1, round(limits.support * unit))
    return f"bounds({function},{limits.penalty:f},{limits.length},{limits.beam},{support},{limits.noise:f})"


def _integer(bits: NDArray[np.uint8]) -> str:
    return hex(int.from_bytes(bits.tobytes(), "little"))


def _list(terms: Sequence[str]) -> str:
    return f"[{','.join(terms)}]"
