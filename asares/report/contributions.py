"""What each rule finds, and what would be lost without it."""

import numpy as np
import polars as pl

from asares.language.background import Background
from asares.language.cover import covers
from asares.learning.run import Run
from asares.learning.task import locate
from asares.report.quotations import excerpt

MOST_MATCHES = 50_000  # beyond this, the rules are compared on a sample of the pairs
_LEMMAS = ["lemma1", "lemma2"]


def contributions(run: Run) -> pl.DataFrame:
    """A row for each rule: ``matches`` and ``pairs`` where it is the first to match; ``sole_matches`` that no later
    rule would give the same label; ``sole_pairs``, of which it has every match to itself; and whether those two are
    ``estimated``.
    """
    step = 1 + len(run.matches) // (MOST_MATCHES + 1)
    sample = run.matches
    if step > 1:  # whole pairs, evenly spread from the most frequent to the rarest
        by_frequency = sample.group_by(_LEMMAS, maintain_order=True).len().sort("len", maintain_order=True)
        sample = sample.join(by_frequency.gather_every(step, step // 2), on=_LEMMAS, how="semi")
        sample = sample.head(2 * MOST_MATCHES)
    sole = sample.select(*_LEMMAS, "rule", sole=_is_sole(run, sample))
    whole = sole.group_by(_LEMMAS).agg(pl.col("rule").min(), last=pl.col("rule").max(), sole=pl.col("sole").all())

    def per_rule(rules: pl.Series) -> np.ndarray:
        return np.bincount(rules.to_numpy().astype(np.int64), minlength=len(run.rules) + 1)[1:]

    counts = {
        "matches": per_rule(run.matches["rule"]),
        "pairs": per_rule(run.matches.select(*_LEMMAS, "rule").unique()["rule"]),
        "sole_matches": per_rule(sole.filter("sole")["rule"]) / np.maximum(per_rule(sole["rule"]), 1),
        "sole_pairs": per_rule(whole.filter("sole", pl.col("rule") == pl.col("last"))["rule"]) * step,
    }
    return pl.DataFrame(counts).with_columns(
        sole_matches=(pl.col("sole_matches") * pl.col("matches")).round().cast(pl.Int64),
        sole_pairs=pl.min_horizontal("sole_pairs", "pairs"),
        estimated=step > 1,
    )


def _is_sole(run: Run, matches: pl.DataFrame) -> pl.Series:
    """Whether each match would vanish, or change its label, if its rule were removed."""
    corpus, rows = excerpt(run.corpus, matches["sentence"])
    background = Background(corpus, run.relation, run.lexicon)
    candidates = locate(corpus, rows, matches.select(id1="arg1", id2="arg2"))
    deciders, labels = matches["rule"].to_numpy(), np.array([rule.clause.label for rule in run.rules])
    sole, waiting = np.ones(len(matches), dtype=bool), np.ones(len(matches), dtype=bool)
    for number, rule in enumerate(run.rules, 1):
        open_rows = np.flatnonzero(waiting & (deciders < number)).astype(np.int32)
        caught = open_rows[covers(background, rule.clause, candidates[open_rows])]
        sole[caught] = labels[deciders[caught] - 1] != rule.clause.label
        waiting[caught] = False
    return pl.Series(sole)
