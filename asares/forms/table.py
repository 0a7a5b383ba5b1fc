"""The table of forms that the user labels. Its ``concept`` column is theirs: no command writes a guess into it."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from asares.errors import AsaresError, InputError
from asares.forms.form import Form
from asares.forms.notation import form_cells, form_from_cells, parse_form
from asares.storage import save_text
from asares.tables import read_table, save_table, table_text

NO_CONCEPT = "none"  # the label of a form that the user has read and found to express no concept
LEVELS = " > "  # between a concept and one of its kinds: Trade > Purchase
_CELLS = ("verb", "subj", "dirobj", "args")
_OURS = ("concept", "form", "freq", *_CELLS, "language", "examples", "cluster", "predicted", "confidence", "nearest")


@dataclass(frozen=True)
class FormTable:
    path: Path
    cells: pl.DataFrame  # every column of the file as text, with ``concept`` and ``form`` among them
    lines: list[int]
    forms: list[Form]
    concepts: list[str]  # one spelling for each concept; empty where the form has no label

    def column(self, name: str) -> pl.Series:
        found = next((column for column in self.cells.columns if column.casefold() == name.casefold()), None)
        if found is None:
            raise InputError(f"there is no column {name!r}. It has {', '.join(self.cells.columns)}.", self.path)
        return self.cells[found]


def read_forms(path: Path) -> FormTable:
    """A row gives its form in the column ``form``, or in ``verb``, ``subj``, ``dirobj`` and ``args``, or in both."""
    cells = _read_cells(path)
    lines, forms = cells["line"].to_list(), []
    given = cells.select(pl.col(name) if name in cells else pl.lit("").alias(name) for name in ("form", *_CELLS))
    for line, (text, *parts) in zip(lines, given.rows(), strict=True):
        try:
            forms.append(_row_form(text, parts))
        except AsaresError as error:
            raise InputError(str(error), path, line) from None
    cells = cells.drop("line").with_columns(
        form=pl.Series([str(form) for form in forms], dtype=pl.String),
        concept=pl.col("concept") if "concept" in cells else pl.lit(""),
    )
    concepts = uniform_concepts(cells["concept"].to_list())
    for line, concept in zip(lines, concepts, strict=True):
        if concept and (concept.count(LEVELS) > 1 or "" in concept.split(LEVELS)):
            raise InputError(f"cannot read the concept {concept!r}. Write it as Name or Parent > Name.", path, line)
    return FormTable(path, cells, lines, forms, concepts)


def uniform_concepts(labels: Sequence[str]) -> list[str]:
    """Names that differ only in case, spacing or a final full stop are one concept, spelled in the commonest way."""
    split = {label: [" ".join(name.split()) for name in label.split(LEVELS.strip())] for label in dict.fromkeys(labels)}
    uses = Counter(name for label in labels for name in split[label])
    spelling = {_gist(name): name for name, _ in reversed(uses.most_common())} | {NO_CONCEPT: NO_CONCEPT}
    return [LEVELS.join(spelling[_gist(name)] for name in split[label]) for label in labels]


def _gist(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().replace("_", " ").removesuffix(".") or name


def parent(concept: str) -> str:
    """The upper level of a concept; the concept itself if it has one level."""
    return concept.split(LEVELS)[0]


def write_forms(frame: pl.DataFrame, path: Path) -> None:
    """Write a table of forms, unless that would lose a label that the file already holds."""
    if earlier := _labelled_table(path):
        lost = earlier.cells.filter(pl.col("concept") != "").join(frame, on=["form", "concept"], how="anti")
        if lost.height:
            raise AsaresError(
                f"{path} holds {lost.height} labels that the result lacks, such as {lost['concept'][0]} for "
                f"{lost['form'][0]}. Give that file as the input, or choose another output."
            )
    if path.suffix.lower() == ".csv":
        save_text("\ufeff" + table_text(frame, ","), path)  # without the mark, Excel does not take it for UTF-8
    else:
        save_table(frame, path)


def with_earlier_work(extracted: pl.DataFrame, path: Path) -> pl.DataFrame:
    """Fresh forms with the labels and extra columns that the user put into ``path``. Their other rows come last."""
    earlier = _labelled_table(path)
    if not earlier:
        return extracted
    theirs = ["concept", *(name for name in earlier.cells.columns if name not in _OURS)]
    spelled = pl.DataFrame([form_cells(form) for form in earlier.forms], dict.fromkeys(_CELLS, pl.String))
    edited = earlier.cells.with_columns(spelled).filter(pl.any_horizontal(pl.col(name) != "" for name in theirs))
    kept = extracted.drop("concept").join(edited.select("form", *theirs), on="form", how="left", maintain_order="left")
    gone = edited.join(extracted, on="form", how="anti").drop("freq", strict=False)
    merged = pl.concat([kept, gone], how="diagonal").with_columns(pl.col(pl.String).fill_null(""))
    return merged.select(*extracted.columns, *theirs[1:])


def _labelled_table(path: Path) -> FormTable | None:
    """The table of forms at this path. Any other file there is somebody's too, and is not replaced."""
    if not path.is_file() or not path.stat().st_size:
        return None
    try:
        return read_forms(path)
    except InputError as error:
        raise AsaresError(f"will not replace a file that may hold labels. Choose another output. {error}") from None


def _read_cells(path: Path) -> pl.DataFrame:
    try:
        return read_table(path, ["verb"], _OURS)
    except InputError as error:
        try:
            return read_table(path, ["form"], _OURS)
        except InputError:
            raise error from None


def _row_form(text: str, cells: list[str]) -> Form:
    if text and not any(cells):
        return parse_form(text)
    form = form_from_cells(*cells)
    if text and text != str(form) and parse_form(text) != form:
        raise AsaresError(f"the form is {text}, but the other cells spell {form}. Make them agree, or empty one.")
    return form
