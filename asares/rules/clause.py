"""Horn clauses as plain values."""

from dataclasses import dataclass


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


@dataclass(frozen=True)
class Clause:
    """``label(First, Second) :- body``. Every variable stands for a token of one sentence."""

    label: str
    arguments: tuple[Variable, Variable]
    body: tuple[Literal, ...]


@dataclass(frozen=True)
class Rule:
    """A clause with its figures on the examples it was learned from. A hand-written rule has none."""

    clause: Clause
    positives: float | None = None
    negatives: float | None = None
    confidence: float | None = None
