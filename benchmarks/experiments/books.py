"""The books that have judged pairs."""

from dataclasses import dataclass
from functools import cache

import polars as pl

import asares
from asares.corpus.shards import Shards
from asares.evaluation.gold import read_gold
from asares.learning.task import PAIR
from asares.lexicon.loading import load_lexicon
from asares.resources import bundled
from benchmarks.datasets import find

PEOPLE = {"en": "qualia/en-conceptnet.pairs.tsv", "fr": "qualia/fr-jeuxdemots.pairs.tsv"}


@dataclass(frozen=True)
class Book:
    name: str
    corpus: Shards
    judged: pl.DataFrame  # arg1, arg2, label; model-labelled
    people: pl.DataFrame | None  # true pairs that people gave

    @property
    def nouns(self) -> list[str]:
        return self.judged["arg1"].unique(maintain_order=True).to_list()

    def learn(self, **options: object) -> asares.Result:
        """A run in which no judged noun gives an example."""
        return asares.learn(self.corpus, exclude=self.nouns, **options)

    def answers(self, rows: pl.DataFrame) -> list[tuple[str, ...]]:
        """Judged rows as `learn` takes them."""
        return rows.select(*PAIR, pl.col("label").cast(pl.Int8).cast(pl.String)).rows()


@cache
def judged_books() -> list[Book]:
    books = []
    for name in ("en-woodworking", "en-aviation", "fr-cuisine"):
        if not (path := find(f"corpora/{name}.conllu.gz")):
            continue
        if not load_lexicon(name[:2]):
            print(f"Skipped {name}: it needs `asares data get {'wolf' if name[:2] == 'fr' else 'wordnet'}`.\n")
            continue
        people = find(PEOPLE[name[:2]])
        judged = read_gold(bundled("corpora", "qualia", f"{name}.judged.tsv")).rows
        books.append(Book(name, asares.read(path), judged, read_gold(people).rows if people else None))
    return books
