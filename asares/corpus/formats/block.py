"""What the parsers take and give. Small files share a block, so that a folder reads as fast as one large file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asares.corpus.sources import Piece
from asares.errors import InputError

NOTE_SCHEMA = pl.Schema({"row": pl.UInt32, "key": pl.String, "value": pl.String})


@dataclass(frozen=True)
class Block:
    """A row is a line of the block, counted from 0."""

    pieces: Sequence[Piece]

    @cached_property
    def first_rows(self) -> NDArray[np.int64]:
        return np.cumsum([0, *(piece.text.count("\n") for piece in self.pieces[:-1])])

    def lines(self) -> pl.DataFrame:
        """The columns row, piece and text."""
        return self._placed(pl.read_lines(self._bytes("\n"), name="text"))

    def fields(self, names: Sequence[str]) -> pl.DataFrame:
        """The columns row and piece, and the lines cut at tabs. An empty or absent field is null."""
        frame = pl.read_csv(
            self._bytes("\t".join(names) + "\n"),
            separator="\t",
            has_header=False,
            quote_char=None,
            schema=dict.fromkeys(names, pl.String),
            truncate_ragged_lines=True,
        )
        return self._placed(frame)

    def line(self, row: int) -> str:
        return self._lines[row]

    def error(self, message: str, row: int) -> InputError:
        number = int(np.searchsorted(self.first_rows, row, "right")) - 1
        piece = self.pieces[number]
        return InputError(
            message, str(piece.source), piece.first_line and piece.first_line + row - int(self.first_rows[number])
        )

    def refuse(self, rows: pl.DataFrame, faulty: pl.Expr, message: str) -> None:
        """Raise at the first faulty row. The message may name its columns in braces."""
        if rows.select(faulty.any()).item():
            first = rows.filter(faulty).row(0, named=True)
            raise self.error(
                message.format_map({name: repr(value)[:60] for name, value in first.items()}), first["row"]
            )

    @cached_property
    def _lines(self) -> list[str]:
        return "".join(piece.text for piece in self.pieces).split("\n")

    def _bytes(self, first_line: str) -> bytes:
        # A first line of our own keeps polars from skipping blank lines, or taking the text for a compressed file.
        return b"".join([first_line.encode(), *(piece.text.encode() for piece in self.pieces)])

    def _placed(self, frame: pl.DataFrame) -> pl.DataFrame:
        sizes = np.diff([*self.first_rows, frame.height - 1])
        return (
            frame[1:].with_row_index("row").with_columns(piece=np.repeat(np.arange(len(sizes), dtype=np.int32), sizes))
        )


@dataclass(frozen=True)
class Parsed:
    """``words`` has the columns row, piece and start (of a sentence), and whichever annotations the file gives.

    ``notes`` are metadata, each about the next sentence. The keys sent_id and document have their own columns later.
    """

    words: pl.DataFrame
    notes: pl.DataFrame


@dataclass(frozen=True)
class Layout:
    """How one file is to be parsed."""

    format: str
    parse: Callable[[Block, "Layout"], Parsed]
    columns: tuple[str, ...]
    ends_sentence: re.Pattern[str]  # matches a line after which a new sentence begins
    separator: str = "\t"


def changes(*names: str) -> pl.Expr:
    """Whether any of the columns differs from the row before."""
    return pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in names)


def field_names(columns: Sequence[str]) -> list[str]:
    """Distinct names for the fields, of which several may be skipped."""
    return [f"_{number}" if name == "_" else name for number, name in enumerate(columns)]
