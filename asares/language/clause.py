"""Horn clauses as plain values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True, order=True)
class Variable:
    name: str


Argument = Variable | str | int


@dataclass(frozen=True)
class Literal:
    """``lemma(C, with)`` is ``Literal("lemma", (Variable("C"), "with"))``. A negated literal is written ``\\+``."""

    predicate: str
    arguments: tuple[Argument, ...]
    negated: bool = False

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(argument for argument in self.arguments if isinstance(argument, Variable))

    @property
    def constants(self) -> tuple[str | int, ...]:
        return tuple(argument for argument in self.arguments if not isinstance(argument, Variable))

    def renamed(self, names: Mapping[Variable, Variable]) -> "Literal":
        arguments = (names.get(each, each) if isinstance(each, Variable) else each for each in self.arguments)
        return replace(self, arguments=tuple(arguments))


@dataclass(frozen=True)
class Clause:
    """``label(First, Second) :- body``. Every variable stands for a token of one sentence."""

    label: str
    arguments: tuple[Variable, Variable]
    body: tuple[Literal, ...]

    @property
    def variables(self) -> tuple[Variable, ...]:
        """Each variable once, in order of appearance."""
        in_body = (variable for literal in self.body for variable in literal.variables)
        return tuple(dict.fromkeys((*self.arguments, *in_body)))

    def renamed(self, names: Mapping[Variable, Variable]) -> "Clause":
        first, second = (names.get(variable, variable) for variable in self.arguments)
        return Clause(self.label, (first, second), tuple(literal.renamed(names) for literal in self.body))


@dataclass(frozen=True)
class Rule:
    """A clause with its figures on the examples it was learned from. A hand-written rule has none."""

    clause: Clause
    positives: float | None = None
    negatives: float | None = None
    confidence: float | None = None


def linked(body: Sequence[Literal], start: Iterable[Variable]) -> set[Variable]:
    """The variables that a run of positive literals joins to those at the start."""
    reached = set(start)
    for _ in body:
        reached = reached.union(*(each.variables for each in body if not each.negated and reached & {*each.variables}))
    return reached
