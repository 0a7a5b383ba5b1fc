"""Which candidates a clause covers, found by joining arrays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asares.corpus.columns import Indices, Mask
from asares.language.attributes import spans
from asares.language.background import Background
from asares.language.clause import Clause, Literal, Variable
from asares.language.literals import holds, proposals

_MOST_BINDINGS = 2_000_000
# How many tokens a link may lead to, as a rank. Any other literal ranges over the sentence.
_BREADTH = {"suc": 0, "pred": 0, "dep": 0, "governs": 0, "in_between": 1, "within": 2, "precedes": 2}


@dataclass(frozen=True)
class Candidates:
    """Ordered pairs of tokens, each within one sentence."""

    first: Indices
    second: Indices

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: NDArray[np.integer] | Mask) -> "Candidates":
        return Candidates(self.first[rows], self.second[rows])


@dataclass(frozen=True)
class Bindings:
    """Proofs in progress: the candidate that each is about, and the token of each variable."""

    rows: Indices
    tokens: dict[Variable, Indices]

    @classmethod
    def of(cls, arguments: tuple[Variable, Variable], candidates: Candidates) -> "Bindings":
        tokens = {arguments[0]: candidates.first, arguments[1]: candidates.second}
        return cls(np.arange(len(candidates), dtype=np.int32), tokens)

    def __getitem__(self, kept: NDArray[np.integer] | slice) -> "Bindings":
        # numpy would widen the indices again for each column.
        kept = kept if isinstance(kept, slice) else kept.astype(np.intp, copy=False)
        return Bindings(self.rows[kept], {variable: column[kept] for variable, column in self.tokens.items()})

    def satisfying(self, background: Background, literal: Literal) -> "Bindings":
        """Every way to extend these proofs by the literal, of which at least one variable is bound."""
        proofs = self
        while unbound := [variable for variable in literal.variables if variable not in proofs.tokens]:
            rows, tokens = proposals(background.corpus, literal, [*map(proofs.tokens.get, literal.variables)])
            proofs = proofs[rows]
            proofs.tokens[unbound[0]] = tokens
        truth = holds(background, literal, [proofs.tokens[variable] for variable in literal.variables])
        return proofs if truth.all() else proofs[np.flatnonzero(truth)]


def find_candidates(background: Background) -> Candidates:
    """The token pairs that meet the relation's conditions, by first token and then second."""
    corpus, clause = background.corpus, background.relation.candidates
    sides = []
    for argument in clause.arguments:
        tokens = np.flatnonzero(~corpus.words["stop"].to_numpy()).astype(np.int32)
        for literal in clause.body:
            if literal.variables == (argument,):
                tokens = tokens.compress(holds(background, literal, [tokens]))
        sides.append(tokens)
    firsts, seconds = sides
    bounds, sentences = np.searchsorted(seconds, corpus.starts).astype(np.int32), corpus.sentence_of[firsts]
    rows, places = spans(bounds[sentences], bounds[sentences + 1])
    pairs = Candidates(firsts.take(rows), seconds.take(places))
    joint = tuple(literal for literal in clause.body if len(literal.variables) > 1)
    kept = (pairs.first != pairs.second) & covers(background, Clause("", clause.arguments, joint), pairs)
    return pairs if kept.all() else pairs[kept]


def covers(background: Background, clause: Clause, candidates: Candidates) -> Mask:
    """Whether the clause's body can be proved for each candidate."""
    covered = np.zeros(len(candidates), dtype=bool)
    body = list(proof_order(clause.body, clause.arguments))
    for rows in _proved(background, body, Bindings.of(clause.arguments, candidates)):
        covered[rows] = True
    return covered


def first_matches(background: Background, clauses: Sequence[Clause], candidates: Candidates) -> Indices:
    """For each candidate, the place of the first clause that covers it, or -1."""
    matches = np.full(len(candidates), -1, dtype=np.int32)
    for number, clause in enumerate(clauses):
        matches[covers(background, clause, candidates) & (matches < 0)] = number
    return matches


def proof_order(body: Iterable[Literal], bound: Iterable[Variable]) -> Iterator[Literal]:
    """The literals so that each test comes as soon as it can, and each variable is found by its narrowest link."""
    waiting, known = list(body), set(bound)

    def effort(literal: Literal) -> tuple[bool, bool, int, int]:
        unknown = set(literal.variables) - known
        breadth = _BREADTH.get(literal.predicate, len(_BREADTH)) if unknown else 0
        return literal.negated and bool(unknown), known.isdisjoint(literal.variables), len(unknown), breadth

    while waiting:
        literal = min(waiting, key=effort)
        waiting.remove(literal)
        known.update(literal.variables)
        yield literal


def _proved(background: Background, body: list[Literal], proofs: Bindings) -> Iterator[Indices]:
    """The candidates with a proof. Memory stays bounded, however freely the variables range."""
    for done, literal in enumerate(body):
        if not proofs.rows.size:
            return
        if unbound := set(literal.variables) - proofs.tokens.keys():
            proofs = _distinct(proofs, {variable for each in body[done:] for variable in each.variables})
            width = 1 if _BREADTH.get(literal.predicate) == 0 else int(np.diff(background.corpus.starts).max())
            room = max(1, _MOST_BINDINGS // width ** len(unbound))
            if proofs.rows.size > room:
                for start in range(0, proofs.rows.size, room):
                    yield from _proved(background, body[done:], proofs[start : start + room])
                return
        proofs = proofs.satisfying(background, literal)
    yield proofs.rows


def _distinct(proofs: Bindings, needed: set[Variable]) -> Bindings:
    """Forget the variables that no later literal needs, and merge the proofs that then agree."""
    kept = Bindings(proofs.rows, {variable: column for variable, column in proofs.tokens.items() if variable in needed})
    if len(kept.tokens) == len(proofs.tokens) or np.all(np.diff(proofs.rows)):
        return kept
    _, firsts = np.unique(np.column_stack([kept.rows, *kept.tokens.values()]), axis=0, return_index=True)
    return kept[firsts.astype(np.int32)]
