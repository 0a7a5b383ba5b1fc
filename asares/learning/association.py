"""Measures of how strongly two lemmas go together.

In the table of a pair, a counts its occurrences, b those of its first lemma with others, c those of its second lemma
with others, and d all the rest.
"""

from collections.abc import Callable

import polars as pl

Measure = Callable[[pl.Expr, pl.Expr, pl.Expr, pl.Expr], pl.Expr]


def _log_likelihood(a: pl.Expr, b: pl.Expr, c: pl.Expr, d: pl.Expr) -> pl.Expr:
    def total(*counts: pl.Expr) -> pl.Expr:
        return pl.sum_horizontal((count * count.log()).fill_nan(0) for count in counts)

    # Signed, so that a pair which is rarer than chance comes last.
    return (a * d - b * c).sign() * (total(a, b, c, d, a + b + c + d) - total(a + b, a + c, b + d, c + d))


MEASURES: dict[str, Measure] = {
    "mi3": lambda a, b, c, d: (a * a * a / ((a + b) * (a + c))).log(2),
    "mi": lambda a, b, c, d: (a / ((a + b) * (a + c))).log(2),
    "kulczynski": lambda a, b, c, d: a / 2 * (1 / (a + b) + 1 / (a + c)),
    "ochiai": lambda a, b, c, d: a / ((a + b) * (a + c)).sqrt(),
    "yule": lambda a, b, c, d: (a * d - b * c) / (a * d + b * c),
    "loglikelihood": _log_likelihood,
    "simple-matching": lambda a, b, c, d: (a + d) / (a + b + c + d),
    "phi2": lambda a, b, c, d: (a * d - b * c) ** 2 / ((a + b) * (a + c) * (b + d) * (c + d)),
    "logdice": lambda a, b, c, d: 14 + (2 * a / (2 * a + b + c)).log(2),
}


def association(measure: str, count: pl.Expr) -> pl.Expr:
    """The measure for each row of a frame with ``arg1``, ``arg2`` and this count."""
    return MEASURES[measure](*_table(count)).replace(float("nan"), 0)  # fill_nan would compute it three times


def _table(count: pl.Expr) -> tuple[pl.Expr, pl.Expr, pl.Expr, pl.Expr]:
    a = count.cast(pl.Float64)
    b, c = (count.cast(pl.Int64).sum().over(lemma) - a for lemma in ("arg1", "arg2"))
    return a, b, c, a.sum() - a - b - c
