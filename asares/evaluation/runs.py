"""Evaluate the tables in a result folder."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from asares.errors import InputError
from asares.evaluation.gold import FEWEST_PARTNERS, Gold, judge_by_known
from asares.evaluation.intervals import Intervals, intervals
from asares.evaluation.labels import TOKEN_PAIR, score_labels
from asares.evaluation.ranking import PAIR, RankingScores, curve_points, score_accepted, score_ranking
from asares.evaluation.scores import Scores
from asares.progress import log
from asares.tables import read_table, refuse_rows


@dataclass(frozen=True)
class RankingEvaluation:
    best: RankingScores
    intervals: Intervals
    accepted: Scores | None
    curve: pl.DataFrame
    judged: pl.DataFrame


def evaluate_pairs(folder: Path, gold: Gold, seed: int = 0) -> RankingEvaluation:
    """Score ``pairs.tsv`` against a gold of lemma pairs."""
    pairs = read_ranking(folder)
    judged = judge_by_known(pairs, gold.rows) if gold.kind == "known" else gold.rows
    missing = len(judged.join(pairs, on=PAIR, how="anti"))
    if missing == len(judged):
        enough = f" whose arg1 has {FEWEST_PARTNERS} partners or more" if gold.kind == "known" else ""
        raise InputError(
            f"{folder} ranks none of these pairs{enough}. Check the corpus and the order of arg1 and arg2.", gold.path
        )
    if missing:
        log.warning("%s lacks %d of the %d judged pairs: they rank last", folder, missing, len(judged))
    return RankingEvaluation(
        best=score_ranking(pairs, judged),
        intervals=intervals(pairs, judged, seed),
        accepted=score_accepted(pairs, judged) if "accepted" in pairs.columns else None,
        curve=curve_points(pairs, judged),
        judged=judged,
    )


def evaluate_matches(folder: Path, gold: Gold) -> dict[str, Scores]:
    """Score ``matches.tsv`` against a gold of token examples."""
    matches = read_table(_table(folder, "matches.tsv"), [*TOKEN_PAIR, "label"])
    if len(matches) and matches.join(gold.rows, on="sent_id", how="semi").is_empty():
        raise InputError(
            f"no match of {folder} is in these sentences. Run `asares apply` on their corpus first.", gold.path
        )
    return score_labels(matches, gold.rows)


def read_ranking(folder: Path) -> pl.DataFrame:
    """The ranking in ``pairs.tsv``: ``arg1``, ``arg2``, ``score`` and, if the table has it, ``accepted``."""
    path = _table(folder, "pairs.tsv")
    table = read_table(path, [*PAIR, "score"], ["accepted"])
    # A spreadsheet in a French or German locale saves decimal commas.
    score = pl.col("score").str.replace(",", ".").cast(pl.Float64, strict=False)
    refuse_rows(table, score.fill_nan(None).is_null(), "the score {score!r} is not a number.", path)
    if "accepted" not in table.columns or (table["accepted"] == "").all():
        return table.select(*PAIR, score)
    refuse_rows(table, ~pl.col("accepted").is_in(["0", "1"]), "accepted is {accepted!r}, not 1 or 0.", path)
    return table.select(*PAIR, score, pl.col("accepted") == "1")


def _table(folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise InputError(f"no {name} here. Give a folder that `asares learn` or `asares apply` wrote.", folder)
    return folder / name
