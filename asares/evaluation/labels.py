"""Score matches against labelled token pairs. Both frames have ``sent_id``, ``arg1``, ``arg2`` and ``label``."""

from collections.abc import Mapping
from statistics import fmean

import polars as pl

from asares.evaluation.scores import Scores

TOKEN_PAIR = ["sent_id", "arg1", "arg2"]
NO_RELATION = ["none", "other"]


def score_labels(matches: pl.DataFrame, gold: pl.DataFrame) -> dict[str, Scores]:
    """The scores of each relation in the gold. The first match of a token pair is its prediction.

    As in SemEval-2010, ``Cause-Effect(e1,e2)`` and ``Cause-Effect(e2,e1)`` are one relation, and the wrong
    direction is a miss.
    """
    key = pl.col(TOKEN_PAIR).cast(pl.String)
    predicted = matches.select(key, predicted=pl.col("label").cast(pl.String)).unique(TOKEN_PAIR, keep="first")
    outcomes = (
        gold.select(key, pl.col("label").cast(pl.String))
        .join(predicted, on=TOKEN_PAIR, how="left")
        .select(true=_relation("label"), found=_relation("predicted"), hit=pl.col("label") == pl.col("predicted"))
    )
    found = dict(outcomes["found"].value_counts().iter_rows())
    relations = outcomes.filter(~pl.col("true").str.to_lowercase().is_in(NO_RELATION))
    counts = relations.group_by("true").agg(pl.col("hit").sum(), pl.len()).sort("true")
    return {name: Scores.from_counts(hits, found.get(name, 0), true) for name, hits, true in counts.iter_rows()}


def macro_f1(scores: Mapping[str, Scores]) -> float:
    """SemEval-2010 task 8's official score: the mean F of the relations."""
    return fmean(relation.f for relation in scores.values())


def _relation(column: str) -> pl.Expr:
    return pl.col(column).str.replace(r"\(.*", "")
