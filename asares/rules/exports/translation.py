"""What the exports of rules share: each rule is translated exactly, or is named and left out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Generic, TypeVar

from asares.errors import AsaresError
from asares.language.clause import Clause, Literal, Variable
from asares.language.normal_form import conditions
from asares.language.relation import Relation
from asares.learning.run import Run
from asares.rules.exports.tokens import Inexpressible, Tokens
from asares.rules.layout import essence, excluded
from asares.rules.patterns import pattern_text

Query = TypeVar("Query")


@dataclass(frozen=True)
class Translated(Generic[Query]):
    number: int
    label: str
    pattern: str
    query: Query


@dataclass(frozen=True)
class Translation(Generic[Query]):
    rules: list[Translated[Query]]
    refused: dict[int, str]
    notes: tuple[str, ...]


def translate(run: Run, query: Callable[[Clause, Tokens], Query]) -> Translation[Query]:
    tokens, rules, refused = Tokens(run), [], {}
    for number, rule in enumerate(run.rules, 1):
        pattern = pattern_text(rule.clause, run.relation)
        try:
            translated = query(explicit(rule.clause, run.relation), tokens)
            rules.append(Translated(number, rule.clause.label, pattern, translated))
        except Inexpressible as reason:
            refused[number] = f"Rule {number} is left out, since {reason}: {pattern}"
    notes = [*tokens.notes] if rules else []
    if any("dependency links" in reason for reason in refused.values()):
        notes.append(
            "For rules without dependency links, learn with a relation file that says `path length: 0`. "
            "Or export to spacy, which follows them."
        )
    if not rules:
        raise AsaresError("\n".join(["the run has no rule that this format can express.", *refused.values(), *notes]))
    if refused:
        kept = run.matches.height - int(run.matches["rule"].is_in([*refused]).sum())
        share = f"{len(rules)} of {len(run.rules)} rules are exported"
        notes.insert(0, f"{share}. They made {kept:,} of the run's {run.matches.height:,} matches.")
        if len({rule.clause.label for rule in run.rules}) > 1:
            notes.insert(1, "A later rule may now give its own label to what a rule that is left out matched.")
    if run.given is not None:
        notes.append("The run looked only at the given examples. These queries look at every pair of tokens.")
    return Translation(rules, refused, tuple(notes))


def explicit(clause: Clause, relation: Relation) -> Clause:
    """The clause with the relation's conditions, and a variable for each word that a literal only hints at."""
    clause = essence(clause, relation)
    fresh = (Variable(f"_hinted{number}") for number in count())
    body = (each for literal in (*conditions(clause, relation), *clause.body) for each in spelt_out(literal, fresh))
    return replace(clause, body=tuple(body))


def spelt_out(literal: Literal, fresh: Iterator[Variable]) -> list[Literal]:
    match literal.predicate, literal.negated:
        case "pred", _:
            return [Literal("suc", literal.arguments[::-1], literal.negated)]
        case "same_sentence", negated:
            return [Literal("precedes", literal.arguments[:1] * 2)] * negated  # always true, or never
        case "has_dependent", False:
            return [Literal("dep", (*literal.arguments, next(fresh)))]
        case "none_between", True:
            word, test = next(fresh), excluded(literal)
            found = spelt_out(test.renamed({test.variables[0]: word}), fresh)
            return [Literal("in_between", (*literal.variables, word)), *found]
    return [literal]
