"""Every ranked pair, for spreadsheets and for scripts."""

import io

import polars as pl

from asares.corpus.concordance import LINE, concordance
from asares.errors import AsaresError
from asares.learning.run import EVIDENCE_PREFIX, Run
from asares.learning.task import PAIR
from asares.rules.exports import Exported

MOST_ROWS = 1_048_575  # under the header of a worksheet
NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"


def csv(run: Run) -> Exported:
    """An apostrophe keeps a text from becoming a formula, and the byte order mark tells Excel the encoding."""
    pairs = run.pairs.with_columns(
        pl.col(pl.String).str.replace(r"^\s*[=+\-@＝＋－＠]|^[\t\r]", "'$0").replace("", None)
    )
    return Exported(pairs.write_csv(include_bom=True, line_terminator="\r\n"))


def workbook(run: Run) -> Exported:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if run.pairs.height > MOST_ROWS:
        raise AsaresError(f"a worksheet holds {MOST_ROWS:,} pairs, and the run has more. Export to csv instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("pairs")
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(run.pairs.width)}{run.pairs.height + 1}"
    for number, name in enumerate(run.pairs.columns, 1):
        sheet.column_dimensions[get_column_letter(number)].width = 22 if name in PAIR else max(len(name) + 4, 12)

    def text(value: str) -> object:
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # else =1+1 is stored as a formula, and #N/A as an error
        return cell

    sheet.append(run.pairs.columns)
    pairs = run.pairs.with_columns(pl.col(pl.String).str.replace_all(NOT_IN_XML, "\ufffd").replace("", None))
    for row in pairs.iter_rows():
        sheet.append([text(value) if isinstance(value, str) and value[0] in "=#" else value for value in row])
    words = book.create_sheet("by word")  # the view of a lexicon: a row for each first word, its best partner first
    words.freeze_panes, words.column_dimensions["A"].width, words.column_dimensions["B"].width = "B2", 22, 80
    words.append(["arg1", "accepted arg2, best first"])
    for word, partners in pairs.filter(accepted=1).group_by("arg1").agg("arg2").sort("arg1").iter_rows():
        words.append([text(word), text(", ".join(partners))])
    book.save(file := io.BytesIO())
    return Exported(file.getvalue())


def json_lines(run: Run) -> Exported:
    pieces = [name for name in run.pairs.columns if name.startswith(EVIDENCE_PREFIX)]
    example = pl.struct("sent_id", "document", "rule", "arg1", "arg2", "form1", "form2", "text")
    quoted = examples(run, 3).group_by("lemma1", "lemma2").agg(examples=example)
    pairs = run.pairs.join(quoted, left_on=PAIR, right_on=["lemma1", "lemma2"], how="left", maintain_order="left")
    pairs = pairs.with_columns(
        pl.col("accepted") == 1,
        pl.col("rules").str.extract_all(r"\d+").cast(pl.List(pl.Int32)),
        pl.col("examples").fill_null([]),
        evidence=pl.struct(pl.col(name).alias(name.removeprefix(EVIDENCE_PREFIX)) for name in pieces),
    )
    text = pairs.select(pl.exclude(*pieces, "examples"), "examples").write_ndjson()
    for separator in "\x85\u2028\u2029":  # JSON allows them, but some readers end a line there
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return Exported(text)


def examples(run: Run, most: int) -> pl.DataFrame:
    """The first matches of each pair, with the ``text`` around them."""
    firsts = run.matches.filter(pl.int_range(pl.len()).over("lemma1", "lemma2") < most)
    return concordance(run.corpus, firsts).with_columns(text=pl.concat_str(LINE))
