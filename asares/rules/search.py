"""Searching a corpus with a pattern."""

from dataclasses import dataclass

import polars as pl

from asares.corpus.concordance import concordance
from asares.language.clause import Clause
from asares.language.requirements import require_annotations
from asares.learning.run import Run
from asares.learning.task import PAIR, Task
from asares.rules.pattern_reading import read_pattern


@dataclass(frozen=True, eq=False)
class Found:
    """``matches`` has the columns sent_id, arg1, arg2 (word ids), lemma1, lemma2, document, file and sentence."""

    clause: Clause
    matches: pl.DataFrame
    task: Task

    @property
    def pairs(self) -> pl.DataFrame:
        """arg1, arg2 (lemmas) and their number of ``matches``, the most frequent first."""
        counts = self.matches.select(arg1="lemma1", arg2="lemma2").group_by(PAIR, maintain_order=True).len("matches")
        return counts.sort("matches", descending=True, maintain_order=True)

    def lines(self, most: int | None = None) -> pl.DataFrame:
        """Concordance lines, evenly spread over the matches."""
        place, count = pl.int_range(pl.len()), pl.len().cast(pl.Int64)
        return concordance(self.task.corpus, self.matches.filter(place * most % count < most) if most else self.matches)


def search(run: Run, pattern: str, label: str | None = None) -> Found:
    """What a pattern finds among all the candidates of the run's corpus."""
    return find(Task(run.corpus, run.relation, run.lexicon), read_pattern(pattern, run.relation, label))


def find(task: Task, clause: Clause) -> Found:
    require_annotations([clause], task.relation, task.corpus, task.lexicon)
    words = {"arg1": "id1", "arg2": "id2", "lemma1": "arg1", "lemma2": "arg2"}
    matches = task.matches([clause]).select("sent_id", "document", "file", "sentence", **words)
    return Found(clause, matches, task)
