"""Concordance lines and tables for a terminal."""

import re
from collections.abc import Sequence

import polars as pl

from asares.corpus.concordance import LINE, concordance
from asares.corpus.shards import Shards

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text without the characters that a terminal would obey."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def concordance_lines(shards: Shards, places: pl.DataFrame, context: int = 7) -> list[str]:
    """A line for each row of sentence, id1 and id2, with the two words in brackets."""
    lines = concordance(shards, places.select("sentence", arg1="id1", arg2="id2"), context)
    return [
        printable(f"{before}[{earlier}]{'' if is_one else f'{between}[{later}]'}{after}")
        for before, earlier, between, later, after, is_one in lines.select(
            *LINE, pl.col("arg1") == pl.col("arg2")
        ).rows()
    ]


def aligned(rows: Sequence[Sequence[object]], names: int = 1) -> str:
    """The first ``names`` columns flush left, the others flush right."""
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    line = "  ".join(f"{{:{'<' if at < names else '>'}{width}}}" for at, width in enumerate(widths))
    return "\n".join(line.format(*row).rstrip() for row in cells)
