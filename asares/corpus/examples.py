"""The user's labels: pairs of tokens, pairs of lemmas, and lists of lemmas."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import polars as pl

from asares.corpus.annotations import read_annotations
from asares.corpus.assembly import as_lemma
from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards
from asares.errors import AsaresError, InputError
from asares.progress import log
from asares.tables import read_table, refuse_rows, save_table

_WHOLE_WITH_DECIMALS = r"^(\d+)[.,]0+$"
_TRUTH_VALUES = {
    **dict.fromkeys(["true", "yes", "y", "vrai", "oui"], "1"),
    **dict.fromkeys(["false", "no", "n", "faux", "non", "none", "other"], "0"),
}


def read_examples(path: Path, shards: Shards) -> pl.DataFrame:
    """The columns sentence (its number across the shards), id1, id2 and label, in the order of the file.

    ``path`` is a table, a SemEval file, or a brat file or folder.
    A counter-example has the label ``none``. The label is empty if the file has no such column.
    """
    if (annotated := read_annotations(Path(path), shards)) is not None:
        return annotated
    table = read_example_table(path)
    found = pl.concat(shards.map(partial(_locate, table.select("line", "sent_id", "arg1", "arg2"))))
    table = table.join(found, on="line", how="left", maintain_order="left")
    refuse_rows(
        table, pl.col("line").is_duplicated(), "several sentences have the id {sent_id!r}. Give each its own.", path
    )
    lost = pl.col("sentence").is_null()
    if shards.restricted and 0 < table["sentence"].null_count() < table.height:
        log.warning("%s: %d examples lie outside the selected documents.", path, table["sentence"].null_count())
        table = table.filter(~lost)
    refuse_rows(table, lost, "the corpus has no sentence {sent_id!r}. Check that these examples belong to it.", path)
    for number in "12":
        message = f"sentence {{sent_id!r}} has no word {{arg{number}}}. Words are numbered from 1, as in CoNLL-U."
        refuse_rows(table, pl.col(f"id{number}").is_null(), message, path)
    return table.select("sentence", "id1", "id2", "label")


def read_example_table(path: Path) -> pl.DataFrame:
    """The columns sent_id, arg1, arg2 (word ids), line and label, as yet unchecked against a corpus."""
    table = _read_labelled(path, ["sent_id", "arg1", "arg2"], "")
    for name in ("arg1", "arg2"):
        whole = (_number(name) == _number(name).cast(pl.Int32, strict=False)).fill_null(False)
        refuse_rows(table, ~whole, f"{name} is {{{name}!r}}, not a word id.", path)
    if table["sent_id"].str.contains(_WHOLE_WITH_DECIMALS).all():  # a spreadsheet took the ids for numbers
        table = table.with_columns(pl.col("sent_id").str.extract(_WHOLE_WITH_DECIMALS))
    label = pl.col("label")
    negative = label.str.to_lowercase().is_in(["none", "other"]) | (_number("label") == 0)
    return table.with_columns(
        _number("arg1", "arg2").cast(pl.Int32), label=pl.when(negative).then(pl.lit("none")).otherwise(label)
    )


def write_examples(paths: Sequence[Path], shards: Shards, out: Path) -> int:
    """Write the labels of brat or SemEval files as one table of examples, and return its length."""
    parts = []
    for path in paths:
        if (examples := read_annotations(path, shards)) is None:
            raise InputError("this is not a brat or SemEval file, so it has no examples to save.", path)
        parts.append(examples)
    examples, ids = pl.concat(parts), pl.concat(part.load().sentences["sent_id"] for part in shards.parts)
    table = examples.select(sent_id=ids.gather(examples["sentence"]), arg1="id1", arg2="id2", label="label")
    save_table(table, out)
    return table.height


def read_pairs(path: Path) -> pl.DataFrame:
    """The columns arg1, arg2 (lemmas), label ("1", "0" for a counter-example, or a name) and line."""
    return _as_pairs(_read_labelled(path, ["arg1", "arg2"], "1"), path)


def listed_pairs(pairs: Sequence[tuple[str, ...]]) -> pl.DataFrame:
    """As `read_pairs`, from tuples of two lemmas and perhaps a label. A pair's line is its place in the list."""
    if any(isinstance(pair, str) or len(pair) not in (2, 3) for pair in pairs):
        raise AsaresError('Give pairs as a file, or as a list of pairs such as [("knife", "cut"), ("saw", "see", 0)].')
    rows = [(first, second, str(next(iter(label), 1))) for first, second, *label in pairs]
    table = pl.DataFrame(rows, dict.fromkeys(["arg1", "arg2", "label"], pl.String), orient="row")
    return _as_pairs(table.with_row_index("line", 1), "pairs")


def _as_pairs(table: pl.DataFrame, path: Path | str) -> pl.DataFrame:
    label = pl.col("label")
    numeric = _number("label").replace_strict({1.0: "1", 0.0: "0", -1.0: "0"}, default=label)
    table = table.select(
        *(pl.Series(name, map(as_lemma, table[name]), pl.String) for name in ("arg1", "arg2")),
        label.str.to_lowercase().replace_strict(_TRUTH_VALUES, default=numeric),
        "line",
    )
    both = ((label == "0").any() & (label != "0").any()).over("arg1", "arg2")
    refuse_rows(table, both, "{arg1}, {arg2} is both an example and a counter-example. Keep one label.", path)
    return table


def read_lemmas(path: Path) -> list[str]:
    """The distinct lemmas of the column arg1."""
    return list(dict.fromkeys(as_lemma(text) for text in read_table(path, ["arg1"])["arg1"] if text))


def _read_labelled(path: Path, required: list[str], default: str) -> pl.DataFrame:
    table = read_table(path, required, ["label"])
    for name in required:
        refuse_rows(table, pl.col(name) == "", f"{name} is empty. Fill it in, or remove the row.", path)
    if "label" not in table.columns:
        return table.select(*required, "line", label=pl.lit(default))
    # An empty label may mean "not judged yet" as well as "yes", so such a row must not become an example.
    if unlabelled := table.filter(pl.col("label") == "")["line"].to_list():
        if len(unlabelled) == table.height and not default:
            return table.select(*required, "line", "label")
        if len(unlabelled) == table.height:
            raise InputError("every label is empty. Fill them in with 1 or 0, or remove the column.", path)
        log.warning("%s: %d rows have no label and are left out, from line %d.", path, len(unlabelled), unlabelled[0])
    spelling = pl.col("label").first().over(pl.col("label").str.to_lowercase())  # Telic and telic are one label
    return table.select(*required, "line", spelling).filter(pl.col("label") != "")


def _number(*names: str) -> pl.Expr:
    """A spreadsheet may write 1 as 1.0 or 1,00. Null for what is no number."""
    return pl.col(*names).str.normalize("NFKC").str.replace(",", ".").cast(pl.Float64, strict=False)


def _locate(examples: pl.DataFrame, corpus: Corpus, first: int) -> pl.DataFrame:
    """The examples that name a sentence of this shard. A word within a term stands for the term."""
    sentences = corpus.sentences.select("sent_id", sentence=pl.int_range(pl.len(), dtype=pl.Int32))
    found = examples.join(sentences, on="sent_id")
    words = corpus.words.select("sentence", "id", word="id")
    if "ids" in corpus.words.columns:
        words = corpus.words.select("sentence", "id", word="ids").explode("word")
    for number in "12":
        named = words.rename({"id": f"id{number}", "word": f"arg{number}"})
        found = found.join(named, on=["sentence", f"arg{number}"], how="left")
    return found.select("line", pl.col("sentence") + first, "id1", "id2")
