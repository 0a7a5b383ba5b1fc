"""What `learn` and `apply` produce."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from asares.corpus.shards import Shards
from asares.language.clause import Rule
from asares.language.relation import Relation
from asares.lexicon.lexicon import Lexicon

EVIDENCE_PREFIX = "from_"


@dataclass(frozen=True)
class Round:
    """One turn of the bootstrapping loop: how many examples it chose, and the rules it learned from them."""

    positives: int
    negatives: int
    rules: Sequence[Rule]


@dataclass(frozen=True, eq=False)
class Run:
    """Rules, and what they find in a corpus. Rules are numbered from 1, in order.

    ``pairs`` has a row for each pair of lemmas among the candidates, best first: arg1, arg2, score, accepted (1 or
    0), label, occurrences, matches, rules (the numbers of those that matched, as "1 4"), and a column ``from_NAME``
    for each piece of evidence. Those columns add up to the score.

    ``matches`` has a row for each matched candidate, in corpus order: sent_id, arg1, arg2 (word ids), label, rule,
    lemma1, lemma2, document, file and sentence (its number in ``corpus``).

    ``given`` lists the candidates (sentence, id1, id2) where a file of examples gave them. ``examples`` lists those
    that the rules were learned from: sentence, id1, id2, label ("none" for a counter-example) and weight.
    """

    relation: Relation
    rules: Sequence[Rule]
    pairs: pl.DataFrame
    matches: pl.DataFrame
    corpus: Shards
    lexicon: Lexicon | None = None
    given: pl.DataFrame | None = None
    examples: pl.DataFrame | None = None
    rounds: Sequence[Round] = ()
    ending: str = ""  # why the loop stopped
    settings: Mapping[str, Any] = field(default_factory=dict)
    known: pl.DataFrame | None = None  # the user's seeds and judgements: arg1, arg2 and label
