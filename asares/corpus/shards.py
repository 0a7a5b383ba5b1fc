"""A corpus of any size, as a row of parts that each fit in memory."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol, TypeVar

import numpy as np

from asares.corpus.cluster import Cluster
from asares.corpus.columns import Corpus, Indices, concatenate

Result = TypeVar("Result")
# A change made to a corpus as it was read: its kind, and its list. See adjustments.py.
Step = tuple[str, tuple[str, ...]]


class Shard(Protocol):
    @property
    def sentence_count(self) -> int: ...

    def load(self) -> Corpus: ...


@dataclass(frozen=True)
class LoadedShard:
    corpus: Corpus

    @property
    def sentence_count(self) -> int:
        return self.corpus.sentences.height

    def load(self) -> Corpus:
        return self.corpus


@dataclass(frozen=True)
class Shards:
    """Sentences are numbered from 0 across all the shards."""

    parts: Sequence[Shard]
    language: str | None
    inputs: Mapping[str, str] = field(default_factory=dict)  # the SHA-256 of each file read, by name
    formats: tuple[str, ...] = ()
    tagsets: tuple[str, ...] = ()
    restricted: bool = False  # some documents were left out
    encoding: str | None = None  # of the files read, and so of the annotation files that go with them
    cluster: Cluster | None = None
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, corpus: Corpus) -> "Shards":
        return cls([LoadedShard(corpus)], corpus.language)

    @property
    def sentence_count(self) -> int:
        return sum(part.sentence_count for part in self.parts)

    def map(self, function: Callable[[Corpus, int], Result]) -> Iterator[Result]:
        """Call a picklable function with each shard and the number of its first sentence. Results come in order."""
        tasks = zip(self.parts, self._firsts(), strict=False)
        # Starting local workers for one shard would only cost time.
        spread = self.cluster.map if self.cluster and (self.cluster.scheduler or len(self.parts) > 1) else map
        yield from spread(partial(_call, function), tasks)

    def take(self, sentences: Indices) -> Corpus:
        """The corpus of these sentences, given by their numbers in rising order. Other shards are not loaded."""
        firsts = self._firsts()
        groups = np.split(sentences, np.searchsorted(sentences, firsts[1:-1]))
        wanted = [number for number, group in enumerate(groups) if group.size] or [0]
        return concatenate([self.parts[number].load().take(groups[number] - firsts[number]) for number in wanted])

    def _firsts(self) -> list[int]:
        return [0, *np.cumsum([part.sentence_count for part in self.parts]).tolist()]


def _call(function: Callable[[Corpus, int], Result], task: tuple[Shard, int]) -> Result:
    return function(task[0].load(), task[1])
