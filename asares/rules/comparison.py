"""The rules and pairs that two runs do not share."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import islice, permutations

import polars as pl

from asares.language.clause import Clause, Literal, Variable
from asares.language.relation import Relation
from asares.language.syntax import literal_text
from asares.learning.run import Run
from asares.learning.task import PAIR
from asares.rules.layout import chains, essence

_SYMMETRIC = ("within", "in_between", "none_between", "same_lemma")  # in their first two words
_MOST_NAMINGS = 720


@dataclass(frozen=True, eq=False)
class Difference:
    """What one run has and the other lacks.

    ``pairs`` are accepted here but not there, or there with another label: arg1, arg2, label, rank, score, and the
    other run's other_label, other_rank and other_accepted, which are null where it has no such pair.
    """

    rules: list[int]  # by number
    pairs: pl.DataFrame


@dataclass(frozen=True, eq=False)
class Comparison:
    shared_rules: int
    shared_pairs: int
    only_first: Difference
    only_second: Difference


def compare(first: Run, second: Run) -> Comparison:
    """Two rules are the same if they differ only in their names for words and in the order of their literals."""
    one, other = _difference(first, second), _difference(second, first)
    accepted = int(first.pairs["accepted"].sum())
    return Comparison(len(first.rules) - len(one.rules), accepted - one.pairs.height, one, other)


def _difference(run: Run, other: Run) -> Difference:
    theirs = {_identity(rule.clause, other.relation) for rule in other.rules}
    rules = [number for number, rule in enumerate(run.rules, 1) if _identity(rule.clause, run.relation) not in theirs]
    ours, others = (each.pairs.with_row_index("rank", offset=1) for each in (run, other))
    others = others.select(*PAIR, pl.col("label", "rank", "accepted").name.prefix("other_"))
    pairs = ours.filter(accepted=1).select(*PAIR, "label", "rank", "score")
    pairs = pairs.join(others, on=PAIR, how="left", maintain_order="left")
    is_shared = (pl.col("other_accepted") == 1) & (pl.col("label") == pl.col("other_label"))
    return Difference(rules, pairs.filter(~is_shared.fill_null(False)))


def _identity(clause: Clause, relation: Relation) -> Hashable:
    clause = essence(clause, relation)
    return clause.label, frozenset(_plainest(chain, clause.arguments) for chain in chains(clause))


def _plainest(chain: list[Literal], arguments: tuple[Variable, Variable]) -> tuple[str, ...]:
    """The chain's text, under whichever numbering of its words sorts first."""

    def text(literal: Literal) -> str:
        ends = sorted(literal.variables[:2]) if literal.predicate in _SYMMETRIC else literal.arguments[:2]
        return literal_text(Literal(literal.predicate, (*ends, *literal.arguments[2:]), literal.negated))

    own = Clause("", arguments, tuple(chain)).variables[2:]
    orders = islice(permutations(own), _MOST_NAMINGS)
    namings = ({word: Variable(str(number)) for number, word in enumerate((*arguments, *order))} for order in orders)
    return min(tuple(sorted(text(literal.renamed(names)) for literal in chain)) for names in namings)
