"""A relation to be found in a corpus, and the passes over the corpus that every method makes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus, Indices
from asares.corpus.shards import Shards
from asares.language.background import Background
from asares.language.clause import Clause
from asares.language.cover import Candidates, find_candidates, first_matches
from asares.language.relation import Relation
from asares.lexicon.lexicon import Lexicon

PAIR = ["arg1", "arg2"]
PLACE = ["sentence", "id1", "id2"]
_UNMERGED = 6_000_000  # rows of counts that may always wait


@dataclass(frozen=True, eq=False)
class Task:
    """``given`` lists the candidates by their place. Without it they are those that the relation allows."""

    corpus: Shards
    relation: Relation
    lexicon: Lexicon | None = None
    given: pl.DataFrame | None = None

    @cached_property
    def pairs(self) -> pl.DataFrame:
        """arg1, arg2 and ``occurrences`` for each pair of lemmas among the candidates, in order of appearance."""
        counts = self.corpus.map(partial(_count, self._scope))
        return _summed(counts) if len(self.corpus.parts) > 1 else _named(*next(counts))

    def matches(self, clauses: Sequence[Clause]) -> pl.DataFrame:
        """The place and lemmas of each matched candidate, with the number of the first ``rule`` that matches it."""
        corpus = self.corpus if clauses else Shards.of(self.corpus.take(np.zeros(0, dtype=np.int32)))
        return pl.concat(corpus.map(partial(_match, self._scope, clauses)))

    def candidates_in(self, sentences: Indices) -> pl.DataFrame:
        """The place and lemmas of each candidate of these sentences, given by their numbers in rising order."""
        corpus = self.corpus.take(sentences)
        return _described(corpus, sentences, find_candidates(Background(corpus, self.relation, self.lexicon)))

    def occurrences(self, pairs: pl.DataFrame, sample: Callable[[pl.DataFrame], pl.DataFrame]) -> pl.DataFrame:
        """The frame of pairs with a row for each place where one occurs. ``sample`` thins out each shard's rows."""
        return sample(pl.concat(self.corpus.map(partial(_occur, self._scope, pairs, sample))))

    @property
    def _scope(self) -> "_Scope":
        return _Scope(self.relation, self.lexicon, self.given)


def locate(corpus: Corpus, sentences: Indices, places: pl.DataFrame) -> Candidates:
    """The tokens with the word ids id1 and id2 in these sentences of the corpus."""
    ids = corpus.words["id"].to_numpy()
    stride = int(ids.max(initial=0)) + 1
    keys = corpus.sentence_of.astype(np.int64) * stride + ids
    order = np.argsort(keys, kind="stable").astype(np.int32)
    wanted = (sentences.astype(np.int64) * stride + places[name].to_numpy() for name in ("id1", "id2"))
    return Candidates(*(order[np.searchsorted(keys, each, sorter=order)] for each in wanted))


@dataclass(frozen=True)
class _Scope:
    """What a worker needs, besides a shard, to find the candidates."""

    relation: Relation
    lexicon: Lexicon | None
    given: pl.DataFrame | None

    def candidates(self, corpus: Corpus, first: int) -> tuple[Background, Indices, Candidates]:
        """The part of the shard that matters, the number of each of its sentences, and its candidates."""
        if self.given is None:
            background = Background(corpus, self.relation, self.lexicon)
            return background, first + np.arange(corpus.sentences.height, dtype=np.int32), find_candidates(background)
        inside = pl.col("sentence").is_between(first, first + corpus.sentences.height, closed="left")
        places = self.given.filter(inside).select(PLACE).unique().sort(PLACE)
        numbers, rows = np.unique(places["sentence"].cast(pl.Int32).to_numpy(), return_inverse=True)
        part = corpus.take(numbers - first)
        return Background(part, self.relation, self.lexicon), numbers, locate(part, rows.astype(np.int32), places)


def _count(scope: _Scope, corpus: Corpus, first: int) -> tuple[pl.Series, pl.DataFrame]:
    """The shard's lemmas, and the counts of its pairs, in which a lemma is its place among them."""
    background, _, candidates = scope.candidates(corpus, first)
    lemmas = background.corpus.column("lemma")
    one, other = lemmas.codes.take(candidates.first), lemmas.codes.take(candidates.second)
    keys = pl.Series(one.astype(np.int64) * len(lemmas.values) + other)
    firsts = keys.arg_unique().to_numpy()
    counts = {"arg1": one.take(firsts), "arg2": other.take(firsts), "occurrences": keys.unique_counts()}
    return lemmas.values, pl.DataFrame(counts)


def _named(lemmas: pl.Series, counts: pl.DataFrame) -> pl.DataFrame:
    return counts.with_columns(**{name: lemmas.gather(counts[name]) for name in PAIR})


def _summed(shards: Iterable[tuple[pl.Series, pl.DataFrame]]) -> pl.DataFrame:
    """The shards' counts as one table. Meanwhile the lemmas are shared codes, which take a quarter of the room."""
    coded, tables = pl.Categorical(pl.Categories.random()), list[pl.DataFrame]()
    for lemmas, counts in shards:
        tables.append(_named(lemmas.cast(coded), counts))
        # Merging only when the table may have doubled keeps both the memory and the total time linear.
        if sum(map(len, tables[1:])) > max(len(tables[0]), _UNMERGED):
            tables = [_merged(tables)]
    return _merged(tables).with_columns(pl.col(PAIR).cast(pl.String))


def _merged(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(tables).group_by(PAIR, maintain_order=True).sum() if len(tables) > 1 else tables[0]


def _match(scope: _Scope, clauses: Sequence[Clause], corpus: Corpus, first: int) -> pl.DataFrame:
    background, numbers, candidates = scope.candidates(corpus, first)
    rules = first_matches(background, clauses, candidates)
    part, matched = background.corpus, candidates[rules >= 0]
    sentences = part.sentences.select("sent_id", "document", "file")[part.sentence_of[matched.first]]
    return _described(part, numbers, matched).with_columns(*sentences, rule=rules[rules >= 0] + 1)


def _occur(
    scope: _Scope, pairs: pl.DataFrame, sample: Callable[[pl.DataFrame], pl.DataFrame], corpus: Corpus, first: int
) -> pl.DataFrame:
    background, numbers, candidates = scope.candidates(corpus, first)
    return sample(_described(background.corpus, numbers, candidates).join(pairs, on=PAIR))


def _described(corpus: Corpus, numbers: Indices, candidates: Candidates) -> pl.DataFrame:
    one, other = (corpus.words.select("id", "lemma")[side] for side in (candidates.first, candidates.second))
    columns = (numbers[corpus.sentence_of[candidates.first]], one["id"], other["id"], one["lemma"], other["lemma"])
    return pl.DataFrame(dict(zip([*PLACE, *PAIR], columns, strict=True)))
