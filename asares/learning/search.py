"""The way into the Prolog search, for any examples that can be described by yes-or-no features."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from asares.language.relation import Limits
from asares.learning.ordering import FoundRule, ordered, varied
from asares.progress import log
from asares.prolog import engine

COUNTER_EXAMPLE = -1
_PART = 64  # bytes
_WEIGHT_LEVELS = 15  # four bit planes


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
    groups: NDArray[np.int32] | None = None,
) -> list[FoundRule]:
    """An ordered list of rules. ``labels`` numbers each example's label from 0, or is `COUNTER_EXAMPLE`.

    Of two features that do equally well, the earlier is used. Weights are relative: their mean counts as one example.
    Where ``anchors`` lists features, each rule holds one of them. Where ``groups`` numbers the examples, such as
    by their pair of lemmas, the examples of one group count once in a rule's figures.
    """
    levels = _quantised(weights) if weights is not None else np.ones(len(labels), dtype=np.int64)
    unit, names = float(levels.mean()), np.unique(labels[labels >= 0]).tolist()
    usable = np.arange(len(features))
    if groups is not None:
        usable = usable[varied(features, np.where(labels >= 0, groups, -1), limits)]
    # The first of equal features stands for them all, but only an anchor can stand for an anchor.
    held = "any" if anchors is None else _distinct(features, np.intersect1d(anchors, usable).astype(int).tolist())
    kept = {*_distinct(features, usable.tolist()), *(held if isinstance(held, list) else ())}
    chains = [f"chain({number},{_sum_of_parts(features[number])})" for number in sorted(kept)]
    problems = [_problem(levels, labels == label, limits, seed) for label in names]
    effort = f"effort({limits.seeds},{limits.clauses},{limits.seconds:f})"
    theories, delays = json.loads(engine.ask(f"print_clauses({_list(chains)},{held},{_list(problems)},{effort})"))
    if any(delays):
        log.warning("The search reached its limit of %g seconds. These are the best rules so far.", limits.seconds)
    clauses = [(label, tuple(sorted(ids))) for label, theory in zip(names, theories, strict=True) for ids in theory]
    return ordered(clauses, features, labels, levels / unit, limits, groups)


def _distinct(features: NDArray[np.uint8], numbers: list[int]) -> list[int]:
    return sorted({features[number].tobytes(): number for number in reversed(numbers)}.values())


def _problem(levels: NDArray[np.int64], members: NDArray[np.bool_], limits: Limits, seed: int) -> str:
    """One label against all the other examples."""
    seeds = np.random.default_rng(seed).permutation(np.flatnonzero(members)).tolist()
    bounds = _bounds(limits, float(levels[members].sum()), float(levels.sum()), float(levels.mean()))
    return f"examples({_planes(levels * members)},{_planes(levels * ~members)},{seeds})-{bounds}"


def _planes(levels: NDArray[np.int64]) -> str:
    return _list([_integer(pack(levels >> bit & 1 == 1)) for bit in range(max(1, int(levels.max()).bit_length()))])


def _quantised(weights: NDArray[np.float64]) -> NDArray[np.int64]:
    levels = np.maximum(1, np.rint(weights / weights.max() * _WEIGHT_LEVELS)).astype(np.int64)
    return np.asarray(levels // np.gcd.reduce(levels))


def _bounds(limits: Limits, positives: float, total: float, unit: float) -> str:
    # The more examples a label has, the more of them a clause should cover before its purity is believed.
    prior, m = positives / total, limits.smoothing * (positives / unit) ** 0.5
    function = {
        "m_estimate": f"m_estimate({prior:.12f},{m * unit:f})",
        "laplace": f"laplace({unit:f})",
        "relative_accuracy": f"relative_accuracy({prior:.12f})",
    }.get(limits.score, limits.score)
    support = max(1, round(limits.support * unit))
    return f"bounds({function},{limits.penalty:f},{limits.length},{limits.beam},{support},{limits.noise:f})"


def _integer(bits: NDArray[np.uint8]) -> str:
    return hex(int.from_bytes(bits.tobytes(), "little"))


def _sum_of_parts(bits: NDArray[np.uint8]) -> str:
    """The same integer as an expression. Prolog reads a long numeral in quadratic time."""
    data = bits.tobytes()
    parts = ((int.from_bytes(data[at : at + _PART], "little"), 8 * at) for at in range(0, len(data), _PART))
    return "+".join(f"({part:#x}<<{shift})" for part, shift in parts if part) or "0"


def _list(terms: Sequence[str]) -> str:
    return f"[{','.join(terms)}]"
