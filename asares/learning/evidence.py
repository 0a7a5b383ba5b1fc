"""The pieces of evidence for a pair that need no rule: the lexicon's, and the user's judgements."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asares.learning.task import PAIR, Task

if TYPE_CHECKING:
    from asares.lexicon.definitions import Words

Scores = NDArray[np.float64]

# Each gives its scores, and the pairs for which it has any. The caps leave the top of a ranking to the corpus:
# without them, a noun spelled like its verb would beat every other pair.
LEXICAL: dict[str, Callable[["Words", "Words"], tuple[Scores, NDArray[np.bool_]]]] = {
    "definitions": lambda first, second: (
        first.co_mention(second).clip(max=0.25) * second.rarity(),
        first.known & second.known,
    ),
    "similarity": lambda first, second: (first.similarity(second).clip(max=0.35), first.known & second.known),
    "meronymy": lambda first, second: (first.part_of(second).clip(max=0.15), first.known & second.known),
    "practical": lambda _, second: (second.practicality(), second.known),
    "concrete": lambda first, _: (first.concreteness().clip(max=0.3), first.known),
}
ABOUT_ONE_WORD = ("practical", "concrete")


def lexical_evidence(task: Task) -> pl.DataFrame:
    """A column for each lexical piece that the relation weighs, row by row of ``task.pairs``; null if unknown."""
    names = [name for name in task.relation.evidence if name in LEXICAL]
    if not (names and task.lexicon and task.lexicon.has_wordnet):
        return pl.DataFrame()
    from asares.lexicon.definitions import Words

    words = [Words(task.lexicon, task.pairs[name], pos) for name, pos in zip(PAIR, _parts(task), strict=True)]
    found = {name: LEXICAL[name](*words) for name in names}
    return pl.DataFrame({name: np.where(known, scores, np.nan) for name, (scores, known) in found.items()}).fill_nan(
        None
    )


def completed(piece: pl.Expr, support: pl.Expr) -> pl.Expr:
    """A word that the lexicon lacks gets what known words with the same support in the corpus get on average."""
    among_known = pl.when(piece.is_not_null()).then(support)
    slope = (pl.cov(piece, among_known) / among_known.var()).fill_nan(0).fill_null(0)
    return piece.fill_null(piece.mean() + slope * (support - among_known.mean())).fill_null(0)


def judgement_evidence(pairs: pl.DataFrame, known: pl.DataFrame, cut_off: float) -> pl.Series:
    """What the user's answers add to the ``score`` of each of the pairs.

    A judged pair goes above, or below, all others. A second word whose pairs were judged better than they scored
    lifts its other pairs, and the reverse.
    """
    score, truth = pl.col("score"), pl.col("truth")
    answers = known.select(*PAIR, truth=(pl.col("label") != "0").cast(pl.Float64)).unique(PAIR)
    # One Newton step of a logistic model with a term for each second word. Seeds alone tell nothing about a word.
    unit = score.std().fill_null(0).clip(1e-9) / 2
    expected = pl.when(truth.is_not_null()).then(1 / (1 + ((cut_off - score) / unit).exp()))
    step = (truth - expected).sum().over("arg2") / ((expected * (1 - expected)).sum().over("arg2") + 1)
    learned = step * unit * (answers["truth"].n_unique() > 1)
    beyond = (2 * truth - 1) * (score.max() - score.min() + 2 * learned.abs().max() + 1)
    judged = pairs.join(answers, on=PAIR, how="left", maintain_order="left")
    return judged.select(beyond.fill_null(learned).fill_null(0)).to_series()


def _parts(task: Task) -> list[str]:
    """WordNet's part of speech for each argument."""
    relation = task.relation
    verbs = {each.variables for each in relation.candidates.body if "verb" in relation.lineage(each.predicate)}
    return ["v" if (argument,) in verbs else "n" for argument in relation.candidates.arguments]
