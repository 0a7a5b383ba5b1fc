"""Choosing examples without labels: from a ranking of pairs to occurrences in the corpus."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from asares.errors import AsaresError
from asares.language.relation import Limits
from asares.learning.induction import NONE
from asares.learning.task import PAIR, PLACE, Task
from asares.progress import log

SELECTIONS = ("balanced", "paper")
MOST_EXAMPLES = 20_000  # of each sign
_MOST_GIVEN = 60_000
_SUPPORTING = 0.4  # no rule is asked to cover a greater share of a label's pairs
_CLOSE = 0.75  # the share of the counter-examples that is kept for those next to an example
_DOUBTFUL = 0.2  # this share of a ranking, from its top, gives no counter-example


@dataclass(frozen=True, eq=False)
class Selector:
    """``known`` holds the user's judged pairs, and ``excluded`` the first words that may give no example."""

    task: Task
    known: pl.DataFrame
    excluded: list[str]
    seed: int

    def paper(self, ranking: pl.DataFrame) -> pl.DataFrame:
        """Every occurrence of the pairs with a positive score, and of as many from the end of the ranking."""
        open_pairs = self._open(ranking)
        best = open_pairs.filter(pl.col("score") > 0)
        if best.is_empty() and self._accepted.is_empty():
            raise AsaresError(
                "No pair has a positive score, so the paper's selection is empty. Drop --selection paper."
            )
        worst = open_pairs.tail(min(best.height, open_pairs.height - best.height)).with_columns(label=pl.lit(NONE))
        chosen = self._with_judged(best, worst)
        return self._occurrences(chosen, MOST_EXAMPLES)

    def balanced(self, ranking: pl.DataFrame, size: int) -> pl.DataFrame:
        """A few occurrences of each of the best pairs, against unlikely candidates that are otherwise like them."""
        open_pairs = self._open(ranking)
        doubtful = open_pairs.head(int(open_pairs.height * _DOUBTFUL) + 1)
        best = doubtful.head(min(size, doubtful.height // 2 + 1))
        best = best.filter("typical") if "typical" in best.columns else best
        examples = self._occurrences(self._with_judged(best))
        positives = examples.filter(pl.col("label") != NONE)
        return pl.concat([examples, self._rivals(positives, pl.concat([doubtful[PAIR], self.known[PAIR]]))])

    def grown(self, ranking: pl.DataFrame, size: int) -> pl.DataFrame:
        """The seeds and the best pairs that rules have found, against all the other company of their first words.

        A rule is then as good as the share of its matches, for those words, that are right.
        """
        best, labels = self._open(ranking), max(1, self._accepted["label"].n_unique())
        if "accepted" in best.columns:
            best = best.filter(accepted=1)
        if "accepted" not in best.columns or labels > 1:  # the rules alone vouch for it
            best = best.filter(pl.col("rules").str.contains(" "))
        best = best.filter(pl.col("label") != "").filter(pl.int_range(pl.len()).over("label") < size // labels)
        chosen = self._with_judged(best)
        words = chosen.filter(pl.col("label") != NONE)
        company = self.task.pairs.join(words, on="arg1", how="semi").select(PAIR)
        others = pl.concat([company, words.select(arg1="arg2", arg2="arg1")]).unique().join(chosen, on=PAIR, how="anti")
        others = others.filter(~pl.col("arg1").is_in(self.excluded))
        return self._occurrences(self._with_judged(best, others.with_columns(label=pl.lit(NONE))))

    def labelled(self) -> pl.DataFrame:
        """The user's examples, or else a few occurrences of each of the user's pairs."""
        if (given := self.task.given) is not None:
            if self.excluded:
                barred = self.task.pairs.filter(pl.col("arg1").is_in(self.excluded))
                given = given.join(self.task.occurrences(barred, pl.DataFrame.clone), on=PLACE, how="anti")
            if given.height > _MOST_GIVEN:
                log.warning("The search uses a sample of %d of the %d examples.", _MOST_GIVEN, given.height)
            return given.sort(_lot(self.seed), "label").head(_MOST_GIVEN).with_columns(weight=1.0)
        return self._occurrences(self._judged)

    def limits(self, examples: pl.DataFrame) -> Limits:
        """The relation's limits, adjusted to examples that were drawn from pairs.

        Its noise is meant for a set number of counter-examples to each example, and its support for many pairs.
        """
        limits = self.task.relation.limits
        positives = examples.filter(pl.col("label") != NONE)
        if self.task.given is not None or positives.height in (0, examples.height):
            return limits
        each = positives.height / positives["label"].n_unique()
        excess = max(1, (examples.height / each - 1) / self.task.relation.sampling.counter_examples)
        fewest = min(positives.unique([*PAIR, "label"])["label"].unique_counts())
        return replace(
            limits,
            noise=limits.noise * excess / (limits.noise * excess + 1 - limits.noise),
            support=min(limits.support, fewest, max(2, round(_SUPPORTING * fewest))),
        )

    @property
    def unaided(self) -> bool:
        """Whether the ranking means something before any rule is learned. If not, all grows from the user's pairs."""
        return self.task.relation.unaided and set(self._accepted["label"]) <= {self.task.relation.name}

    @property
    def _judged(self) -> pl.DataFrame:
        names = {"1": self.task.relation.name, "0": NONE}
        return self.known.select(*PAIR, pl.col("label").replace(names), weight=pl.lit(1.0))

    @property
    def _accepted(self) -> pl.DataFrame:
        return self._judged.filter(pl.col("label") != NONE)

    def _open(self, ranking: pl.DataFrame) -> pl.DataFrame:
        unjudged = ranking.join(self.known, on=PAIR, how="anti", maintain_order="left")
        return unjudged.filter(~pl.col("arg1").is_in(self.excluded))

    def _with_judged(self, *chosen: pl.DataFrame) -> pl.DataFrame:
        return pl.concat([self._judged, *(pairs.select(*PAIR, "label", weight=1.0) for pairs in chosen)])

    def _occurrences(self, pairs: pl.DataFrame, most: int | None = None) -> pl.DataFrame:
        sample = partial(_sample, most or self.task.relation.sampling.occurrences, self.seed)
        return self.task.occurrences(pairs, sample)

    def _rivals(self, positives: pl.DataFrame, spared: pl.DataFrame) -> pl.DataFrame:
        """Counter-examples, above all those that share a positive's first token.

        Since the two then differ only in the second word and in how it is attached, rules cannot just learn the
        vocabulary of the positives. The rest stand for the corpus at large.
        """
        wanted = min(MOST_EXAMPLES, self.task.relation.sampling.counter_examples * positives.height)
        others = np.random.default_rng(self.seed).permutation(self.task.corpus.sentence_count)[: wanted // 5]
        candidates = self.task.candidates_in(np.union1d(positives["sentence"], others).astype(np.int32))
        anchors = positives.select("sentence", "id1", close=True).unique()
        rivals = (
            candidates.filter(~pl.col("arg1").is_in(self.excluded))
            .join(spared, on=PAIR, how="anti")
            .join(anchors, on=["sentence", "id1"], how="left")
            .sort(_lot(self.seed))
        )
        favoured = pl.col("close").is_not_null() & (pl.col("close").cum_count() <= wanted * _CLOSE)
        chosen = rivals.sort(favoured, descending=True, maintain_order=True).head(wanted)
        return chosen.select(*PLACE, *PAIR, label=pl.lit(NONE), weight=pl.lit(1.0))


def _sample(most: int, seed: int, occurrences: pl.DataFrame) -> pl.DataFrame:
    """At most so many of each pair. The draw depends on the places alone, so shards can be sampled one by one."""
    drawn = occurrences.sort(_lot(seed), "label").filter(pl.int_range(pl.len()).over(*PAIR, "label") < most)
    return drawn.filter(pl.int_range(pl.len()).over(pl.col("label") == NONE) < MOST_EXAMPLES)


def _lot(seed: int) -> pl.Expr:
    return pl.struct(PLACE).hash(seed)
