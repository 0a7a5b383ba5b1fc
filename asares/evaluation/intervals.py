"""How much a score owes to the choice of judged nouns: 95% percentile intervals from a bootstrap over nouns."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asares.evaluation.ranking import JudgedRanking

RESAMPLES = 1000


class Interval(NamedTuple):
    low: float
    high: float


class Intervals(NamedTuple):
    f: Interval
    map: Interval


def intervals(pairs: pl.DataFrame, gold: pl.DataFrame, seed: int = 0) -> Intervals:
    """Intervals for the best F and the MAP of a ranking."""
    return _percentiles(_resample(pairs, gold, seed))


def ratio_intervals(pairs: pl.DataFrame, baseline: pl.DataFrame, gold: pl.DataFrame, seed: int = 0) -> Intervals:
    """Intervals for a ranking's scores divided by a baseline's. One seed gives both the same draws of nouns."""
    return _percentiles(_resample(pairs, gold, seed) / _resample(baseline, gold, seed))


def _resample(pairs: pl.DataFrame, gold: pl.DataFrame, seed: int) -> NDArray[np.float64]:
    """One row of F and MAP for each draw; NaN where the draw holds no true pair."""
    ranking = JudgedRanking(pairs, gold)
    nouns = len(ranking.average_precision)
    draws = np.random.default_rng(seed).multinomial(nouns, np.full(nouns, 1 / nouns), RESAMPLES)
    return np.array([(scores.f, scores.map) for scores in map(ranking.score, draws.astype(np.float64))])


def _percentiles(samples: NDArray[np.float64]) -> Intervals:
    f, mean_average_precision = np.nanpercentile(samples, [2.5, 97.5], axis=0).T.tolist()
    return Intervals(Interval(*f), Interval(*mean_average_precision))
