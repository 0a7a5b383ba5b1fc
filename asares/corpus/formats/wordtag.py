"""Running text with annotated words: word/TAG, word_TAG, or Moses's word|lemma|tag."""

import re

import polars as pl

from asares.corpus.formats.block import NOTE_SCHEMA, Block, Layout, Parsed, changes, field_names

SEPARATORS = "|/_"
DECORATION = r"^(\[|\]|=+)$"  # the chunk brackets and rules of the Penn Treebank
_CHUNKED = re.compile(r"(?m)^(\[ .* \] *|====+ *)$")
_LINE = re.compile("")
_BREAK = re.compile(r"====|.*[/_|]\.\s*$")


def layout(head: str, columns: tuple[str, ...], separator: str) -> Layout:
    """A line is a sentence, unless the text is chunked or wrapped: then many sentences end within a line."""
    lines = [line.rstrip() for line in head.split("\n") if line.strip()]
    within = 2 * sum(f"{separator}. " in line for line in lines) > sum(line.endswith(f"{separator}.") for line in lines)
    ends = _BREAK if _CHUNKED.search(head) or within else _LINE
    return Layout("wordtag", parse, columns, ends, separator)


def parse(block: Block, layout: Layout) -> Parsed:
    item, names, mark = pl.col("item"), field_names(layout.columns), re.escape(layout.separator)
    text = pl.col("text")
    lines = block.lines().filter(~text.str.contains(r"^(#\s|\*x\*)"))
    lines = lines.with_columns(paragraph=text.str.starts_with("====").cum_sum())
    words = lines.select("row", "piece", "paragraph", item=text.str.extract_all(r"[^ \t]+")).explode("item")
    # The form may hold the separator itself, so the other fields are taken from the right.
    fields = mark.join([f"(?<{names[0]}>.+)", *(f"(?<{name}>[^{mark}]*)" for name in names[1:])])
    words = words.filter(~item.str.contains(DECORATION))
    words = words.with_columns(item.str.extract_groups(f"^{fields}$").struct.unnest())
    expected = layout.separator.join(layout.columns)
    block.refuse(
        words, pl.col(names[0]).is_null(), f"{{item}} is not of the form {expected}. Mend it, or use --columns."
    )
    words = words.with_columns(pl.col("form").str.replace_all(r"\\([/*])", "$1"))
    if layout.ends_sentence.pattern == _LINE.pattern:
        start = changes("row")
    else:
        closing = item.str.contains(rf"^(''|\)|-RRB-){mark}")
        ended = pl.when(~closing).then(item.str.ends_with(f"{layout.separator}.")).forward_fill().shift()
        start = changes("piece", "paragraph") | (ended.fill_null(False) & ~closing)
    return Parsed(words.with_columns(start=start).drop("id", strict=False), NOTE_SCHEMA.to_frame())
