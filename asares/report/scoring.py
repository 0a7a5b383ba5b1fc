"""A run against a gold set, as the page shows it."""

from dataclasses import asdict

import polars as pl

from asares.errors import InputError
from asares.evaluation.gold import Gold, judge_by_known
from asares.evaluation.labels import macro_f1, score_labels
from asares.evaluation.ranking import PAIR, curve_points, score_accepted, score_ranking
from asares.learning.run import Run


def scoring_data(run: Run, gold: Gold) -> dict[str, object]:
    """Token examples give scores for each label. Lemma pairs give a curve for the ranking and for its baselines."""
    about = {"file": gold.path.name, "kind": gold.kind}
    if gold.kind == "examples":
        if len(run.matches) and run.matches.join(gold.rows, on="sent_id", how="semi").is_empty():
            raise InputError("no match is in these sentences. Run `asares apply` on their corpus first.", gold.path)
        scores = score_labels(run.matches, gold.rows)
        labels = [{"name": name, **asdict(each)} for name, each in scores.items()]
        return {**about, "size": len(gold.rows), "labels": labels, "macro_f1": macro_f1(scores)}
    judged = judge_by_known(run.pairs, gold.rows) if gold.kind == "known" else gold.rows
    if judged.join(run.pairs, on=PAIR, how="semi").is_empty():
        raise InputError("the run ranks none of these pairs. Check the corpus and the order of the columns.", gold.path)
    rankings = {
        "This run": run.pairs,
        "By number of matches": run.pairs.with_columns(score="matches"),
        "By co-occurrence": run.pairs.with_columns(score="occurrences"),
    }
    return {
        **about,
        "size": len(judged),
        "true": judged["label"].sum(),
        "accepted": asdict(score_accepted(run.pairs, judged)),
        "curves": [
            {"name": name, **asdict(score_ranking(pairs, judged)), "points": _corners(curve_points(pairs, judged))}
            for name, pairs in rankings.items()
        ],
    }


def _corners(curve: pl.DataFrame) -> list[tuple[float, ...]]:
    gains = curve.filter(pl.col("recall") > 0).unique("recall", keep="first", maintain_order=True)
    return gains.select(pl.col("recall", "precision").round(4)).rows()
