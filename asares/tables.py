"""Tables as people save them: TSV, CSV or a workbook, with stray spaces, empty rows or a title above the header."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path

import polars as pl

from asares.errors import InputError
from asares.storage import replacing_file

_DELIMITERS = "\t,;"
_HEADER_WITHIN = 50  # rows
_RESAVE = 'Save it as "CSV UTF-8", as UTF-8 text or as .xlsx.'

Row = tuple[int, list[str]]  # a line number and its cells


def read_table(path: str | PathLike[str], required: Sequence[str], optional: Sequence[str] = ()) -> pl.DataFrame:
    """The rows under the header, as stripped strings, with their place in the column ``line``.

    The required and optional columns are spelled as asked, whatever the file's case and spacing. An optional column
    that the file lacks is absent. Other columns are kept under their own names.
    """
    if (table := _find_table(Path(path), required, optional, _HEADER_WITHIN)) is None:
        message = f"no header row with the columns {', '.join(required)}. Name the columns in the first row"
        raise InputError(f"{message}, separated by tabs, commas or semicolons.", path)
    return table


def read_list(path: str | PathLike[str], column: str) -> pl.DataFrame:
    """A table with this column, or else a bare list with one item a line, in which ``#`` starts a comment line."""
    if (table := _find_table(Path(path), [column], (), 5)) is None:
        rows = next(_readings(Path(path), quoted=False), iter(()))
        items = [(line, [re.sub(r'^"(.+)"$|(?<=\w)[,;]+$', r"\1", cells[0])]) for line, cells in rows]
        table = _frame([column], items, path).filter(~pl.col(column).str.starts_with("#"))
    return table.filter(pl.col(column) != "")


def write_table(frame: pl.DataFrame, path: str | PathLike[str]) -> None:
    """Write UTF-8 TSV with a header, quoted as Python's csv module does."""
    _with_bare_blanks(frame).write_csv(Path(path), separator="\t")


def table_text(frame: pl.DataFrame, separator: str = "\t") -> str:
    return _with_bare_blanks(frame).write_csv(separator=separator)


def save_table(frame: pl.DataFrame, path: Path) -> None:
    """Write a table so that a fault leaves the earlier file whole. Text under a workbook's name would not open."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError("this table is written as text, which spreadsheets open too. End its name in .tsv.", path)
    with replacing_file(path) as temporary:
        write_table(frame, temporary)


def refuse_rows(table: pl.DataFrame, faulty: pl.Expr, message: str, path: str | PathLike[str]) -> None:
    """Raise at the first faulty row. ``message`` may name the row's cells in braces."""
    if (rows := table.filter(faulty)).height:
        others = f" ({rows.height - 1:,} more rows are like it.)" if rows.height > 1 else ""
        raise InputError(message.format_map(rows.row(0, named=True)) + others, path, rows["line"][0])


def _with_bare_blanks(frame: pl.DataFrame) -> pl.DataFrame:
    """polars would quote an empty string, to tell it from a null."""
    return frame.with_columns(pl.col(pl.String).replace("", None)) if frame.width > 1 else frame


def _find_table(path: Path, required: Sequence[str], optional: Sequence[str], within: int) -> pl.DataFrame | None:
    for reading in _readings(path):
        header = None
        with suppress(InputError):  # under the wrong delimiter, quotation marks need not pair up
            header = next((row for row in islice(reading, within) if _is_header(row[1], required)), None)
        if header:
            return _frame(_names(header[1], [*required, *optional], path, header[0]), list(reading), path)
    return None


def _is_header(cells: list[str], required: Sequence[str]) -> bool:
    return set(map(_key, required)) <= set(map(_key, cells)) if required else sum(map(bool, cells)) > 1


def _readings(path: Path, quoted: bool = True) -> Iterator[Iterator[Row]]:
    """The ways to cut the file into rows: each sheet of a workbook, or each delimiter."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.strerror}. Give the path of a table.", path) from None
    if data.startswith(b"PK\x03\x04"):
        yield from _sheets(data, path)
        return
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"this is not UTF-8 text. {_RESAVE}", path, data.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise InputError(f"this is not UTF-8 text. {_RESAVE}", path)
    for delimiter in _DELIMITERS:
        yield _delimited(unicodedata.normalize("NFC", text), delimiter, quoted, path)


def _delimited(text: str, delimiter: str, quoted: bool, path: Path) -> Iterator[Row]:
    lines, line = io.StringIO(text, newline=None).readlines(), 1
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = read(lines, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE)
    try:
        for cells in reader:
            if reader.line_num > line:  # a stray quotation mark must not swallow the rows after it
                next(read(lines[line - 1 : reader.line_num], strict=True))
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{error}. Look for a quotation mark that is never closed.", path, line) from None


def _sheets(data: bytes, path: Path) -> Iterator[Iterator[Row]]:
    import openpyxl

    try:
        sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets]
    except Exception:  # a damaged archive fails in the zip, XML or workbook layer, each in its own way
        raise InputError(f"this is not a readable .xlsx workbook. {_RESAVE}", path) from None
    for sheet in sheets:
        rows = [(line, [_cell_text(value) for value in values]) for line, values in enumerate(sheet, 1)]
        yield (row for row in rows if any(row[1]))


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _names(header: list[str], wanted: Sequence[str], path: str | PathLike[str], line: int) -> list[str]:
    """The name of each column; empty for one to drop."""
    spelling = {_key(name): name for name in wanted}
    names: list[str] = []
    for cell in header:
        name = spelling.get(_key(cell), cell)
        if name in names and name in wanted:
            raise InputError(f"two columns are named {name}. Remove or rename one.", path, line)
        names.append("" if name in names or name == "line" else name)
    return names


def _frame(names: list[str], rows: list[Row], path: str | PathLike[str]) -> pl.DataFrame:
    width, header = len(names), list(map(_key, names))
    kept = []
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"more cells than the {width} of the header. Quote a cell that holds the separator.", path, line
            )
        if width == 1 or _key(cells[0]) != header[0] or list(map(_key, cells)) != header:  # files pasted together
            kept.append((line, cells + [""] * (width - len(cells))))
    columns = [pl.Series(name, [cells[at] for _, cells in kept], pl.String) for at, name in enumerate(names) if name]
    return pl.DataFrame([*columns, pl.Series("line", [line for line, _ in kept], pl.Int32)])
