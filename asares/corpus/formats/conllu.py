"""CoNLL-U, and CoNLL-U Plus with its choice of columns."""

import re

import polars as pl

from asares.corpus.formats.block import Block, Layout, Parsed, changes, field_names

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "_", "misc")
BLANK_LINE = re.compile(r"\s*$")


def layout(columns: tuple[str, ...] = COLUMNS) -> Layout:
    return Layout("conllu" if columns == COLUMNS else "conllu-plus", parse, columns, BLANK_LINE)


def parse(block: Block, layout: Layout) -> Parsed:
    names = field_names(layout.columns)
    first = pl.col(names[0])
    rows = block.fields([*names, "surplus"]).drop(name for name in names[2:-1] if name[0] == "_")
    rows = rows.with_columns(first.str.strip_chars().fill_null(""))
    rows = rows.with_columns(
        number=pl.col("id").str.strip_chars().cast(pl.Int32, strict=False),
        blank=(first == "") & pl.col(names[1]).is_null(),
    ).with_columns(paragraph=pl.col("blank").cum_sum())
    others = rows.filter(pl.col("number").is_null() & ~pl.col("blank"))
    comments = others.filter(first.str.starts_with("#"))
    block.refuse(
        others,
        ~first.str.starts_with("#") & ~pl.col("id").str.contains(r"^\d+[-.]\d+$").fill_null(False),
        f"{{{names[0]}}} is not a word id or a comment. A word is one line of {len(names)} fields, separated by tabs.",
    )
    words = rows.filter(pl.col("number").is_not_null())
    for row in words.filter(pl.col(names[-1]).is_null() | pl.col("surplus").is_not_null())["row"]:
        line = block.line(row)
        if line.count("\t") < len(names) - 1 or line.rstrip().count("\t") >= len(names):
            count = line.count("\t") + 1
            raise block.error(
                f"{count} fields, not {len(names)}. Mend the line, or name the fields with --columns.", row
            )
    step = pl.col("number").diff()
    words = words.with_columns(
        start=changes("piece") | (changes("paragraph") & (step != 1)) | ((pl.col("number") == 1) & (step < 0))
    )
    block.refuse(
        words, ~pl.col("start") & (step <= 0), "word {number} is out of order. Ids must rise within a sentence."
    )
    block.refuse(words, pl.col("number") < 0, "{number} is not a word id. Words are numbered from 1.")
    return Parsed(words.with_columns(id="number"), _notes(comments.select("row", text=first)))


def _notes(comments: pl.DataFrame) -> pl.DataFrame:
    pattern = r"^#\s*(?:meta::)?(?<key>[^=]*?)\s*(?:=\s*(?<value>.*))?$"
    return (
        comments.filter(~pl.col("text").str.starts_with("# text ="))
        .select("row", pl.col("text").str.extract_groups(pattern).struct.unnest())
        .with_columns(pl.col("key").replace(["newdoc", "newdoc id", "newdoc_id"], ["document"] * 3))
        .filter(pl.col("value").is_not_null() | (pl.col("key") == "document"))
        .fill_null("")
    )
