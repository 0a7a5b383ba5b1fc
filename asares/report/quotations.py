"""The occurrences that a reader is shown for a pair or a rule, and their sentences."""

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus, Indices
from asares.corpus.shards import Shards
from asares.learning.run import Run
from asares.learning.task import PAIR, PLACE, Task, locate

SEARCHED_SHARDS = 4  # how far to look for pairs that no rule matches


def pair_occurrences(run: Run, pairs: pl.DataFrame, most: int) -> pl.DataFrame:
    """The frame of pairs with a row for each of their clearest occurrences: matched ones first, then the closest.

    It adds sentence, id1, id2 and ``rule``, which is 0 where no rule matches.
    """

    def clearest(rows: pl.DataFrame) -> pl.DataFrame:
        ordered = rows.sort("pair", (pl.col("id1") - pl.col("id2")).abs(), *PLACE)
        return ordered.filter(pl.col("pair").ne_missing(pl.col("pair").shift(most)))

    pairs = pairs.select(PAIR).with_row_index("pair")
    matched = clearest(_placed(run.matches).join(pairs, on=PAIR))
    corpus = Shards(run.corpus.parts[:SEARCHED_SHARDS], run.corpus.language)
    task = Task(corpus, run.relation, run.lexicon, run.given)
    unmatched = task.occurrences(pairs.join(matched, on="pair", how="anti"), clearest)
    return pl.concat([matched, unmatched], how="diagonal_relaxed").with_columns(pl.col("rule").fill_null(0))


def rule_occurrences(matches: pl.DataFrame, most: int) -> pl.DataFrame:
    """Matches of each rule, evenly spread over the corpus, so that they flatter no rule."""
    place, count = pl.int_range(pl.len()).over("rule"), pl.len().over("rule")
    return _placed(matches).filter(place * most % count < most)


def excerpt(shards: Shards, sentences: pl.Series) -> tuple[Corpus, Indices]:
    """A corpus that holds these sentences, and the row of each. A lone shard serves whole, with its coded columns."""
    if len(shards.parts) == 1 and 2 * sentences.n_unique() > shards.parts[0].sentence_count:
        return shards.parts[0].load(), sentences.to_numpy()
    numbers, rows = np.unique(sentences.to_numpy(), return_inverse=True)
    return shards.take(numbers), rows.astype(np.int32)


def _placed(matches: pl.DataFrame) -> pl.DataFrame:
    ids = {"id1": pl.col("arg1").cast(pl.Int32), "id2": pl.col("arg2").cast(pl.Int32)}
    return matches.select("sentence", **ids, arg1="lemma1", arg2="lemma2", rule="rule")


def quote_sentences(shards: Shards, lines: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A table of the lines' sentences, and the lines as a row of that table with the places of their two words.

    In a sentence's text a space or, where the corpus has none, a tab ends each word.
    """
    lines = lines.sort("sentence", maintain_order=True)
    corpus, rows = excerpt(shards, lines["sentence"])
    tokens = locate(corpus, rows, lines)
    form = pl.col("form").str.replace_many([" ", "\t"], ["\N{NO-BREAK SPACE}"] * 2)
    word = form + pl.when("space_after").then(pl.lit(" ")).otherwise(pl.lit("\t"))
    texts = corpus.words.select("sentence", text=word).group_by("sentence", maintain_order=True)
    sentences = corpus.sentences.select("sent_id").with_columns(text=texts.agg(pl.col("text").str.join(""))["text"])
    starts = corpus.starts[rows]
    return sentences, lines.with_columns(sentence=rows, id1=tokens.first - starts, id2=tokens.second - starts)
