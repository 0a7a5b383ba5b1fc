"""A relation: which token pairs are its candidates, and what its rules may say about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from asares.language.clause import Argument, Clause, Literal, Variable, linked
from asares.language.syntax import literal_text
from asares.language.vocabulary import ATTRIBUTES, SIGNATURES


@dataclass(frozen=True)
class WordClass:
    """The tokens of the parent class that have one of the values: each is an attribute and its value."""

    parent: str | None
    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Test:
    """What a rule may ask of a token: ``class``, an attribute, or one class. ``among`` limits it to a class."""

    name: str
    among: str | None = None


@dataclass(frozen=True)
class Limits:
    """The bounds of the clause search. docs/language.md describes each."""

    length: int = 4
    noise: float = 0.5
    support: int = 3
    score: str = "m_estimate"
    smoothing: float = 0.5
    penalty: float = 0
    beam: int = 5
    seeds: int = 3
    clauses: int = 60
    seconds: float = 600


@dataclass(frozen=True)
class Sampling:
    """How bootstrapping draws its examples."""

    example_pairs: int
    occurrences: int  # of each pair, at most
    counter_examples: int  # for each example


@dataclass(frozen=True)
class Relation:
    candidates: Clause
    classes: Mapping[str, WordClass]
    first_tests: tuple[Test, ...]
    second_tests: tuple[Test, ...]
    neighbours: int
    neighbour_tests: tuple[Test, ...]
    order: bool
    distances: tuple[int, ...]
    between_tests: tuple[Test, ...]
    none_between: tuple[Test, ...]
    nearest: tuple[Test, ...]
    path_length: int
    path_tests: tuple[Test, ...]
    tree_tests: tuple[Test, ...]
    anchors: tuple[str, ...]
    predicates: Mapping[str, int]  # the user's own, with their arities
    background: str  # the Prolog text that defines them
    evidence: Mapping[str, float]
    unaided: bool  # whether it can be learned without seed pairs
    sampling: Sampling
    limits: Limits
    source: str  # a relation file that stands alone and means the same

    @property
    def name(self) -> str:
        return self.candidates.label

    def lineage(self, name: str | None) -> Iterator[str]:
        """A word class and the classes above it."""
        while name and name in self.classes:
            yield name
            name = self.classes[name].parent

    def signatures(self, predicate: str) -> list[tuple[str, ...]]:
        arity = 1 if predicate in self.classes else self.predicates.get(predicate)
        return [("token",) * arity] if arity else SIGNATURES.get(predicate, [])

    def fault_in(self, clause: Clause) -> str | None:
        """Why the clause is not in this language, with the remedy; None if it is."""
        bound = set(clause.arguments).union(*(literal.variables for literal in clause.body if not literal.negated))
        for literal in clause.body:
            if fault := self._fault_in_literal(literal):
                return fault
            if not bound.issuperset(literal.variables):
                return f"a variable of {literal_text(literal)} occurs only under \\+. Bind it in another literal."
        if loose := sorted(bound - linked(clause.body, clause.arguments)):
            return f"nothing links {loose[0].name} to the head. Add a literal such as suc, precedes or same_sentence."
        return None

    def _fault_in_literal(self, literal: Literal) -> str | None:
        signatures = self.signatures(literal.predicate)
        if not signatures:
            similar = get_close_matches(literal.predicate, [*self.classes, *self.predicates, *SIGNATURES], n=1)
            remedy = f"Did you mean {similar[0]}? If not, name" if similar else "Name"
            return f"{literal.predicate} is not a known predicate. {remedy} the file that declares it with --relation."
        for kinds in signatures:
            if len(kinds) == len(literal.arguments) and all(map(self._fits, literal.arguments, kinds)):
                return None
        forms = " or ".join(f"{literal.predicate}({', '.join(kinds)})" for kinds in signatures)
        return (
            f"{literal_text(literal)} should read {forms}. A token is a variable; quote a text that is no plain word."
        )

    def _fits(self, argument: Argument, kind: str) -> bool:
        if kind in ("class", "attribute"):
            return argument in (self.classes if kind == "class" else ATTRIBUTES)
        return isinstance(argument, {"token": Variable, "text": str, "number": int}[kind])
