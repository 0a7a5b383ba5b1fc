"""Score a ranking of pairs against judged pairs.

``pairs`` has the columns ``arg1``, ``arg2`` and ``score``; ``gold`` has ``arg1``, ``arg2`` and ``label`` (1 or 0).
Only judged pairs count. Tied pairs enter together, and those that the ranking lacks come last.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asares.errors import AsaresError
from asares.evaluation.scores import Scores

PAIR = ["arg1", "arg2"]


@dataclass(frozen=True)
class RankingScores(Scores):
    """The scores at the one threshold, shared by all nouns, that gives the best F; and the mean average precision."""

    map: float


def score_ranking(pairs: pl.DataFrame, gold: pl.DataFrame) -> RankingScores:
    ranking = JudgedRanking(pairs, gold)
    every_noun = np.ones(len(ranking.average_precision))
    return ranking.score(every_noun)


def score_accepted(pairs: pl.DataFrame, gold: pl.DataFrame) -> Scores:
    """The scores of the pairs whose ``accepted`` column is 1, which no knowledge of the gold has chosen."""
    accepted = gold.join(pairs.filter(pl.col("accepted").cast(pl.Int8) == 1), on=PAIR, how="semi")
    return Scores.from_counts(int(accepted["label"].sum()), len(accepted), int(gold["label"].sum()))


def curve_points(pairs: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """The ``precision`` and ``recall`` at each distinct ``score``, best first."""
    levels = _judge(pairs, gold).group_by("score").agg("label").sort("score", descending=True)
    hits, found = pl.col("label").list.sum().cum_sum(), pl.col("label").list.len().cum_sum()
    return levels.select("score", precision=hits / found, recall=hits / hits.last())


class JudgedRanking:
    """A ranking coded once, so that it can be scored again and again with the nouns weighted differently."""

    def __init__(self, pairs: pl.DataFrame, gold: pl.DataFrame) -> None:
        judged = _judge(pairs, gold)
        self._noun = (judged["arg1"].rank("dense") - 1).cast(pl.Int64).to_numpy()
        self._level = (judged["score"].rank("dense", descending=True) - 1).cast(pl.Int64).to_numpy()
        self._label = judged["label"].to_numpy()
        found = pl.col("score").rank("max", descending=True)
        hits = pl.col("score").filter("label").rank("max", descending=True)
        by_noun = judged.group_by("arg1").agg(precision=(hits / found.filter("label")).mean()).sort("arg1")
        self.average_precision = by_noun["precision"].to_numpy()  # NaN for a noun with no true pair

    def score(self, weights: NDArray[np.float64]) -> RankingScores:
        """The scores if each noun, in alphabetical order, occurred as many times as its weight."""
        counted = np.where(np.isnan(self.average_precision), 0, weights)
        if not counted.any():
            return RankingScores(np.nan, np.nan, np.nan, np.nan)
        pair_weights = weights[self._noun]
        found = np.bincount(self._level, pair_weights).cumsum()
        hits = np.bincount(self._level, pair_weights * self._label).cumsum()
        level = np.argmax(hits / (found + hits[-1]))
        best = Scores.from_counts(float(hits[level]), float(found[level]), float(hits[-1]))
        mean = np.average(np.nan_to_num(self.average_precision), weights=counted)
        return RankingScores(best.precision, best.recall, best.f, float(mean))


def _judge(pairs: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    judged = gold.select(*PAIR, pl.col("label").cast(pl.Int8) == 1)
    if not judged["label"].any():
        raise AsaresError("no judged pair is true, so there is nothing to find. Label at least one pair 1.")
    scores = pairs.join(judged, on=PAIR, how="semi").group_by(PAIR).agg(pl.col("score").cast(pl.Float64).max())
    return judged.join(scores, on=PAIR, how="left", maintain_order="left").with_columns(
        pl.col("score").fill_null(-np.inf)
    )
