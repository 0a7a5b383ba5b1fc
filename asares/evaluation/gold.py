"""Read a gold file, and tell from its columns and labels which of three kinds it is."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

from asares.corpus.examples import read_example_table, read_pairs
from asares.errors import InputError
from asares.evaluation.ranking import PAIR
from asares.tables import read_table, refuse_rows

FEWEST_PARTNERS = 10  # a noun seen with fewer verbs is ranked well by chance
_ARE_WORD_IDS = pl.all_horizontal(pl.col(PAIR).str.contains(r"^[0-9]+([.,]0+)?$"))


@dataclass(frozen=True)
class Gold:
    """``judged``: lemma pairs labelled 1 or 0. ``known``: true lemma pairs only. ``examples``: labelled token pairs."""

    kind: Literal["judged", "known", "examples"]
    rows: pl.DataFrame
    path: Path


def read_gold(path: Path) -> Gold:
    table = read_table(path, PAIR, ["label", "sent_id"])
    # A table of lemma pairs may cite sentences too.
    if "sent_id" in table.columns and table.select(_ARE_WORD_IDS.any()).item():
        return Gold("examples", _token_examples(path), path)
    pairs = _lemma_pairs(path)
    return Gold("known" if pairs["label"].all() else "judged", pairs, path)


def judge_by_known(pairs: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """A gold made from true pairs only: every co-occurring pair of the nouns they cover, false unless listed."""
    listed = known.select(*PAIR, label=pl.lit(True)).unique()
    judged = pairs.select(PAIR).unique(maintain_order=True).join(listed, on=PAIR, how="left").fill_null(False)
    return judged.filter((pl.col("label").any() & (pl.len() >= FEWEST_PARTNERS)).over("arg1"))


def _lemma_pairs(path: Path) -> pl.DataFrame:
    table = read_pairs(path)
    message = "the label is {label!r}. Write 1 for a true pair and 0 for a false one."
    refuse_rows(table, ~pl.col("label").is_in(["0", "1"]), message, path)
    if not (table["label"] == "1").any():
        raise InputError("no pair is true, so there is nothing to find. Label at least one pair 1.", path)
    return table.select(*PAIR, pl.col("label") == "1").unique(maintain_order=True)


def _token_examples(path: Path) -> pl.DataFrame:
    table = read_example_table(path)
    if table["label"].is_in(["", "none"]).all():
        raise InputError("no row is labelled with a relation, so there is nothing to find. Label at least one.", path)
    return table.select("sent_id", pl.col(PAIR).cast(pl.String), "label")
