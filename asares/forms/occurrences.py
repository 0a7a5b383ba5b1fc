"""Where each verb occurs in a corpus, and which of those occurrences have each argument."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards
from asares.errors import AsaresError
from asares.forms.arguments import Parse, find_arguments, find_verbs
from asares.forms.form import ANY, VERB, Argument, Form
from asares.forms.values import TermClasses, Values, as_value


@dataclass(frozen=True)
class Occurrences:
    verbs: pl.DataFrame  # sentence, word (its id), length (the sentence's), verb, place (among the verb's occurrences)
    arguments: pl.DataFrame  # verb, place, slot, value, compound, complement


@dataclass
class VerbUses:
    """A cover is a set of the verb's occurrences: an integer with one bit for each."""

    verb: str
    rows: np.ndarray  # in `Occurrences.verbs`
    covers: dict[Argument, int] = field(default_factory=dict)

    def cover(self, form: Form) -> int:
        cover = (1 << len(self.rows)) - 1
        for argument in form.arguments:
            cover &= self.covers.get(argument, 0)
        return cover

    def rows_of(self, cover: int) -> np.ndarray:
        packed = np.frombuffer(cover.to_bytes(len(self.rows) // 8 + 1, "little"), dtype=np.uint8)
        return self.rows[np.flatnonzero(np.unpackbits(packed, bitorder="little"))]


def find_occurrences(shards: Shards, term_classes: TermClasses) -> Occurrences:
    found = list(shards.map(partial(_in_shard, term_classes)))
    if not any(parsed for parsed, _, _ in found):
        raise AsaresError(
            "forms come from a dependency parse, and this corpus has none. Parse its text with "
            "`asares tag TEXT --model en_core_web_sm --out corpus.conllu`, or with any parser that writes CoNLL-U."
        )
    verbs = pl.concat(verbs for _, verbs, _ in found).with_columns(place=pl.int_range(pl.len()).over("verb"))
    arguments = pl.concat(arguments for _, _, arguments in found).join(verbs, on=["sentence", "token"])
    return Occurrences(
        verbs.drop("token"), arguments.select("verb", "place", "slot", "value", "compound", "complement")
    )


def verb_uses(occurrences: Occurrences, least: int = 1) -> Iterator[VerbUses]:
    """Each verb with its arguments that occur this often. An occurrence has its value, its phrases, and ANY."""
    values = occurrences.arguments.with_columns(open=pl.lit(ANY)).unpivot(
        index=["verb", "place", "slot"], value_name="is"
    )
    places = (
        values.drop_nulls("is")
        .group_by("verb", "slot", "is")
        .agg(pl.col("place").unique())
        .filter(pl.col("place").list.len() >= least)
        .sort("verb", "slot", "is")
    )
    rows = occurrences.verbs.with_row_index("row").group_by("verb").agg("row").filter(pl.col("row").list.len() >= least)
    uses = {verb: VerbUses(verb, np.array(found)) for verb, found in rows.sort("verb").iter_rows()}
    for verb, slot, value, found in places.iter_rows():
        bits = np.zeros(len(uses[verb].rows), dtype=bool)
        bits[found] = True
        uses[verb].covers[slot, value] = int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
    yield from uses.values()


def quote_sentences(shards: Shards, sentences: Sequence[int] | pl.Series) -> pl.DataFrame:
    """sentence, sent_id, text"""
    numbers = np.unique(np.asarray(sentences, dtype=np.int32))
    corpus = shards.take(numbers)
    spaced = pl.when("space_after").then(pl.col("form") + " ").otherwise("form")
    texts = corpus.words.group_by("sentence", maintain_order=True).agg(text=spaced.str.join().str.strip_chars())
    return pl.DataFrame({"sentence": numbers, "sent_id": corpus.sentences["sent_id"], "text": texts["text"]})


def _in_shard(term_classes: TermClasses, corpus: Corpus, first: int) -> tuple[bool, pl.DataFrame, pl.DataFrame]:
    parse = Parse(corpus)
    values, verbs = Values(parse, term_classes), find_verbs(parse)
    tokens = verbs["token"].to_numpy()
    sentences = corpus.sentence_of[tokens]
    verbs = verbs.with_columns(
        sentence=sentences + first,
        word=corpus.words["id"].gather(tokens),
        length=np.diff(corpus.starts)[sentences],
        verb=as_value(verbs["verb"]),
    ).filter(pl.col("verb").is_not_null() & ~corpus.words["stop"].gather(tokens))
    arguments = find_arguments(parse, values.amounts)
    fillers = arguments["filler"].to_numpy()
    arguments = (
        arguments.hstack(values.of(fillers))
        .with_columns(sentence=corpus.sentence_of[fillers] + first, slot=as_value(arguments["slot"]))
        .filter((pl.col("slot") != VERB) & ~corpus.words["stop"].gather(fillers))
    )
    return bool((corpus.heads >= 0).any()) and corpus.has("deprel"), verbs, arguments
