"""The user's answers on pairs of lemmas, and which pairs to ask about next."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from asares.corpus.assembly import as_lemma
from asares.corpus.examples import read_pairs
from asares.learning.task import PAIR
from asares.storage import check_format, replacing_file
from asares.tables import read_table, write_table

JUDGEMENTS_FILE = "judgements.tsv"
FORMAT = 1  # in a column, so that the file is a plain table to any reader
NO_JUDGEMENTS = pl.DataFrame(schema=dict.fromkeys([*PAIR, "label"], pl.String))


def most_informative(pairs: pl.DataFrame, judged: pl.DataFrame = NO_JUDGEMENTS) -> pl.DataFrame:
    """The rows of a run's ``pairs`` that are not judged yet, in the order in which to ask about them.

    An answer is worth most when the pair lies near the cut-off and many matches hang on it. It is worth less for
    each answer that comes before it on the same first word or the same rules.
    """
    place = pl.int_range(pl.len()) + 1
    doubt = 1 / (1 + (place / (pl.col("accepted").sum() + 0.5)).log().abs())
    earlier = [pl.int_range(pl.len()).over(column) for column in ("arg1", "rules")]
    return (
        pairs.with_columns(worth=doubt**2 * (pl.col("matches") + 1.5).log())
        .join(judged.select(*PAIR, judged=True).unique(), on=PAIR, how="left", maintain_order="left")
        .sort("judged", "worth", descending=True, nulls_last=True, maintain_order=True)
        .with_columns(worth=pl.col("worth") / (earlier[0] + 1) / (earlier[1] + 1).sqrt())
        .filter(pl.col("judged").is_null())
        .sort("worth", descending=True, maintain_order=True)
        .drop("worth", "judged")
    )


def read_judgements(path: Path) -> pl.DataFrame:
    """arg1, arg2 and label ("1" or "0"). There are none if the file is absent or empty."""
    if _rows(path).is_empty():
        return NO_JUDGEMENTS
    return read_pairs(path).select(*PAIR, label=(pl.col("label") != "0").cast(pl.Int8).cast(pl.String))


def record_judgement(path: Path, first: str, second: str, label: str | None) -> None:
    """Put an answer at the end of the file, in place of any earlier one for the pair. None takes the answer back."""
    with _locked(path.parent):
        rows = _rows(path)
        others = [(as_lemma(one), as_lemma(other)) != (first, second) for one, other in rows.select(PAIR).iter_rows()]
        answer = pl.DataFrame({"arg1": first, "arg2": second, "label": label}, NO_JUDGEMENTS.schema).drop_nulls()
        table = pl.concat([rows.filter(pl.Series(others, dtype=pl.Boolean)), answer], how="diagonal")
        with replacing_file(path) as temporary:
            write_table(table.with_columns(format=FORMAT), temporary)


def _rows(path: Path) -> pl.DataFrame:
    """The file as the user left it, with any columns that they added."""
    if not path.exists() or not path.read_bytes().strip():
        return NO_JUDGEMENTS
    rows = read_table(path, PAIR, ["label", "format"]).drop("line")
    for version in set(rows.get_column("format", default=pl.Series())) - {""}:
        check_format("file of judgements", version, FORMAT, path)
    return rows if "label" in rows.columns else rows.with_columns(label=pl.lit("1"))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two reviews of one run take turns, so that neither loses the other's answer."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
