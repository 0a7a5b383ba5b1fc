"""One word a line, among lines of markup: TreeTagger's output, and the vertical files of CWB and Sketch Engine."""

import re

import polars as pl

from asares.corpus.formats.block import Block, Layout, Parsed, changes, field_names

_SENTENCES = "s|sentence|seg"
_DOCUMENTS = "text|doc|document|article"
_PARAGRAPHS = "p|head|paragraph"
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}

# What may end a sentence, from the surest sign to the weakest. A file is cut by the first that it shows.
_ELEMENT = re.compile(rf"(?i)^ *</?({_SENTENCES})( [^\t\n]*)?> *$")
_FINAL_TAG = re.compile(r"^[^\t\n]*\t([^\n]*\t)? *(SENT|\$\.) *(\t|$)")
_BLANK = re.compile(r"^[ \t]*$")
_TAGGED_STOP = re.compile(r"^ *[.!?] *\t([^\n]*\t)? *\. *(\t|$)")
_PARAGRAPH = re.compile(rf"(?i)^ *</?({_PARAGRAPHS})( [^\t\n]*)?> *$")
_FULL_STOP = re.compile(r"^ *[.!?] *(\t|$)")


def layout(head: str, columns: tuple[str, ...], name: str = "vertical") -> Layout:
    lines = head.strip().split("\n")
    # A blank line beside markup only sets the markup off.
    inner = [
        line for before, line, after in zip(lines, lines[1:], lines[2:], strict=False) if before[:1] != "<" != after[:1]
    ]
    opening = [line for line in lines if not line.startswith("</")]
    signs = {_ELEMENT: opening, _FINAL_TAG: lines, _BLANK: inner, _TAGGED_STOP: lines, _PARAGRAPH: opening}
    for sign, among in signs.items():
        if any(map(sign.match, among)):
            return Layout(name, parse, columns, sign)
    return Layout(name, parse, columns, _FULL_STOP)


def parse(block: Block, layout: Layout) -> Parsed:
    text, names = pl.col("text"), field_names(layout.columns)
    markup = text.str.contains(r"^\s*<[^\t]*>\s*$")  # a line that starts with < and holds a tab is a word
    ends = text.str.contains(layout.ends_sentence.pattern) | text.str.contains(
        rf"(?i)^</?({_DOCUMENTS})( [^\t]*)?>\s*$"
    )
    rows = block.lines().with_columns(
        markup=markup,
        unit=ends.cum_sum().shift(fill_value=0),
        space_after=~text.str.contains(r"^\s*<g ?/>").shift(-1, fill_value=False),
    )
    words = rows.filter(~pl.col("markup") & text.str.contains(r"\S") & ~text.str.contains(r"^#[^\t]+$"))
    words = words.with_columns(text.str.split_exact("\t", len(names) - 1).struct.rename_fields(names).struct.unnest())
    block.refuse(
        words,
        pl.col(names[-1]).is_null(),
        f"{{text}} lacks some of the {len(names)} fields {','.join(layout.columns)}. Mend it, or use --columns.",
    )
    if "lempos" in names:  # Sketch Engine's dog-n
        words, names = words.with_columns(lemma=pl.col("lempos").str.replace(r"-[a-z]\s*$", "")), [*names, "lemma"]
    texts = pl.col(name for name in ("form", "lemma") if name in names)
    words = words.with_columns(texts.str.replace_many(_ENTITIES), start=changes("piece", "unit"))
    return Parsed(words.drop("id", strict=False), _notes(rows.filter("markup")))


def _notes(markup: pl.DataFrame) -> pl.DataFrame:
    """The attributes of opening tags, both bare (genre) and as CWB names them (text_genre)."""
    element, key, value = pl.col("element"), pl.col("key"), pl.col("value")
    pattern = r"""(?<key>[\w:.-]+)\s*=\s*(?<value>"[^"]*"|'[^']*')"""
    tags = markup.select(
        "row",
        element=pl.col("text").str.extract(r"^\s*<(\w+)").str.to_lowercase(),
        attribute=pl.col("text").str.extract_all(pattern),
    ).drop_nulls()
    is_document = element.is_in(_DOCUMENTS.split("|"))
    attributes = (
        tags.explode("attribute")
        .drop_nulls()
        .select("row", element, pl.col("attribute").str.extract_groups(pattern).struct.unnest())
        .with_columns(value.str.slice(1).str.head(-1).str.replace_many(_ENTITIES))
    )
    return pl.concat(  # of two notes with one key, the later counts
        [
            tags.filter(is_document).select("row", key=pl.lit("document"), value=pl.lit("")),
            *(
                attributes.filter(is_document & (key == name)).select("row", key=pl.lit("document"), value=value)
                for name in ("title", "file", "id")
            ),
            attributes.filter(element.is_in(_SENTENCES.split("|")) & (key == "id")).select(
                "row", key=pl.lit("sent_id"), value=value
            ),
            attributes.filter(~key.is_in(["id", "file", "document"])).select("row", key, value),
            attributes.select("row", key=element + "_" + key, value=value),
        ]
    ).sort("row", maintain_order=True)
