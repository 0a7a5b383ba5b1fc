"""Ranking pairs of lemmas by a sum of named pieces of evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from asares.language.clause import Rule
from asares.learning.association import association
from asares.learning.evidence import ABOUT_ONE_WORD, completed, judgement_evidence, lexical_evidence
from asares.learning.run import EVIDENCE_PREFIX
from asares.learning.task import PAIR, Task

RANKINGS = ("evidence", "rules", "count")
_CUT_OFF = 1.75  # standard deviations above the mean score
_UNRATED = 0.75  # the confidence of a rule written by hand
_FEW, _RARELY = 5, 0.02  # keep a word with few candidates, or no match, from the extremes
_DECIMALS = 6


@dataclass(frozen=True, eq=False)
class Ranker:
    """``known`` holds the user's judged pairs: arg1, arg2 and label."""

    task: Task
    known: pl.DataFrame
    measure: str

    def rank(self, rules: Sequence[Rule], matches: pl.DataFrame, ranking: str = "evidence") -> pl.DataFrame:
        """The frame that `Run.pairs` describes. Besides those of RANKINGS, "association" is the bare measure."""
        pairs = self.tally(rules, matches)
        pieces = self._pieces(pairs, ranking)
        pairs = pairs.with_columns(score=pieces.sum_horizontal())
        # Of a relation that needs seeds, nearly all pairs have no evidence at all, and any match would stand out.
        rivals = pairs["score"] if self.task.relation.unaided else pairs.filter(pl.col("matches") > 0)["score"]
        cut_off = pl.select(pl.lit(rivals).mean() + _CUT_OFF * pl.lit(rivals).std()).item() or 0.0
        if ranking == "evidence" and self.known.height:
            pieces = pieces.with_columns(judgements=judgement_evidence(pairs, self.known, cut_off).round(_DECIMALS))
        score = pieces.sum_horizontal() if pieces.width == 1 else pieces.sum_horizontal().round(_DECIMALS)
        accepted = self._accepted(pairs, rules, score > cut_off)
        columns = ["label", "occurrences", "matches", "rules", *pieces.select(pl.all().name.prefix(EVIDENCE_PREFIX))]
        ranked = pairs.select(*PAIR, score.alias("score"), accepted.cast(pl.Int8).alias("accepted"), *columns)
        return ranked.sort("score", descending=True, maintain_order=True)

    def tally(self, rules: Sequence[Rule], matches: pl.DataFrame) -> pl.DataFrame:
        """The task's pairs with their ``matches``, ``rules``, those rules' ``strength`` and likeliest ``label``."""
        labels = pl.Series([rule.clause.label for rule in rules], dtype=pl.String)
        confidences = pl.Series(
            [_UNRATED if rule.confidence is None else rule.confidence for rule in rules], dtype=pl.Float64
        )
        fired = matches.group_by(*PAIR, "rule").len("matches").sort("rule")
        # A second rule for a pair says more than a second match of the same rule.
        strength = (
            confidences.gather(fired["rule"] - 1) / (max(confidences, default=0) or 1) * (fired["matches"] + 1).log(2)
        )
        fired = fired.with_columns(label=labels.gather(fired["rule"] - 1), strength=strength)
        for_label = pl.col("strength").sum().over(*PAIR, "label") if labels.n_unique() > 1 else pl.lit(0)
        found = (
            fired.with_columns(for_label=for_label)
            .group_by(PAIR)
            .agg(
                pl.col("matches", "strength").sum(),
                pl.col("label").get(pl.col("for_label").arg_max()),
                rules=pl.col("rule").cast(pl.String).str.join(" "),
            )
        )
        lone_label = "" if labels.n_unique() > 1 else (labels.first() or self.task.relation.name)
        named = self.known.filter(~pl.col("label").is_in(["0", "1"])).unique(PAIR, keep="first")
        pairs = self.task.pairs.join(found, on=PAIR, how="left", maintain_order="left").update(named, on=PAIR)
        return pairs.with_columns(
            pl.col("matches", "strength").fill_null(0),
            pl.col("label").fill_null(lone_label),
            pl.col("rules").fill_null(""),
        )

    @cached_property
    def typical(self) -> pl.Series:
        """Whether the lexicon has nothing against either word of a pair, as it has against light verbs."""
        alone = self._lexical.select(name for name in self._lexical.columns if name in ABOUT_ONE_WORD)
        if not alone.width:
            return pl.repeat(True, self.task.pairs.height, eager=True)
        return alone.select(pl.all_horizontal((pl.all() >= pl.all().mean()).fill_null(True))).to_series()

    def _pieces(self, pairs: pl.DataFrame, ranking: str) -> pl.DataFrame:
        """A column for each piece of evidence that the ranking uses, but for the user's judgements."""
        if ranking == "association":  # unrounded: rounding would part, or tie, pairs that the measure does not
            return pairs.select(association=self._association)
        if ranking == "count":
            pieces = pairs.select(rules=pl.col("matches").cast(pl.Float64))
        elif ranking == "rules":
            pieces = self._weighted(pairs, pl.DataFrame()).with_columns(self._habit(pairs))
        else:
            pieces = self._weighted(pairs, self._lexical)
        return pieces.select(pl.all().round(_DECIMALS) + 0.0)

    def _accepted(self, pairs: pl.DataFrame, rules: Sequence[Rule], above_cut_off: pl.Series) -> pl.Series:
        matched = pairs["matches"] > 0
        if rules and all(rule.confidence is None for rule in rules):  # whoever writes the rules means what they find
            answers = self.known.select(*PAIR, answer=pl.col("label") != "0").unique(PAIR)
            return pairs.join(answers, on=PAIR, how="left", maintain_order="left")["answer"].fill_null(matched)
        return above_cut_off if self.task.given is None else matched

    def _habit(self, pairs: pl.DataFrame) -> list[pl.Series]:
        """How often the rules match each second word. Beside the lexicon, which knows words better, it only harms."""
        if not (weight := self.task.relation.evidence.get("habit")):
            return []
        share = pl.col("strength").sum().over("arg2").round(_DECIMALS) / (
            pl.col("occurrences").sum().over("arg2") + _FEW
        )
        habit = (share + _RARELY).log()
        return pairs.select(habit=(habit - habit.mean()) * weight).get_columns()

    def _weighted(self, pairs: pl.DataFrame, lexical: pl.DataFrame) -> pl.DataFrame:
        weights, measure = self.task.relation.evidence, pl.lit(self._association)
        # In standard deviations, so that one weight serves every measure.
        standard = ((measure - measure.mean()) / measure.std()).fill_nan(0).fill_null(0)
        pieces = pairs.select(
            rules=pl.col("strength").log1p() * weights.get("rules", 0),
            association=standard * weights.get("association", 0),
        )
        support = pl.col("rules") + pl.col("association")
        filled = pieces.with_columns(*lexical).with_columns(
            completed(pl.col(name), support) for name in lexical.columns
        )
        return filled.with_columns((pl.col(name) - pl.col(name).mean()) * weights[name] for name in lexical.columns)

    @cached_property
    def _association(self) -> pl.Series:
        return self.task.pairs.select(association(self.measure, pl.col("occurrences"))).to_series()

    @cached_property
    def _lexical(self) -> pl.DataFrame:
        return lexical_evidence(self.task)
