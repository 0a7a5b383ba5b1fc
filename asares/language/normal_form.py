"""Tidying a clause: no literal that another implies, short names, and an order that Prolog runs quickly."""

from collections.abc import Iterator
from itertools import count, permutations
from string import ascii_uppercase

from asares.language.clause import Clause, Literal, Variable, linked
from asares.language.cover import proof_order
from asares.language.relation import Relation

# Links by which one token settles another: a name for the step, and the places of the two among the variables.
_STEPS = {
    "suc": [("next", 0, 1), ("previous", 1, 0)],
    "pred": [("previous", 0, 1), ("next", 1, 0)],
    "dep": [("head", 1, 0)],
    "governs": [("head", 1, 0)],
}


def normal_form(clause: Clause, relation: Relation) -> Clause:
    """The same clause, tidied, with the relation's conditions added so that it means the same in any Prolog."""
    clause = _merged(clause)
    body = list(dict.fromkeys([*conditions(clause, relation), *clause.body]))
    for literal in list(body):
        if any(implies(other, literal, relation) for other in body if other != literal):
            body.remove(literal)
    # Prolog cannot find a token by a negation, nor surely by a user's predicate, so those come last.
    last = [literal for literal in body if literal.negated or literal.predicate in relation.predicates]
    body = [literal for literal in body if literal not in last]
    if clause.arguments[1] not in linked(body, clause.arguments[:1]):
        body.append(Literal("same_sentence", clause.arguments))
    tests = (literal for literal in body if len(literal.variables) == 1)
    start = next((test.variables for test in tests if test.variables[0] in clause.arguments), clause.arguments[:1])
    clause = Clause(clause.label, clause.arguments, (*proof_order(body, start), *last))
    names = (variable for variable in _short_names() if variable not in clause.arguments)
    return clause.renamed(dict(zip(clause.variables[2:], names, strict=False)))


def conditions(clause: Clause, relation: Relation) -> list[Literal]:
    """What the relation asks of every candidate, in the clause's variables."""
    names = dict(zip(relation.candidates.arguments, clause.arguments, strict=True))
    return [literal.renamed(names) for literal in relation.candidates.body]


def implies(strong: Literal, weak: Literal, relation: Relation) -> bool:
    if strong.negated or weak.negated:
        return strong == weak
    if weak.predicate in ("same_sentence", "within") and set(weak.variables) == set(strong.variables):
        both_limits = strong.predicate == weak.predicate == "within"
        return weak.predicate == "same_sentence" or (both_limits and int(strong.constants[0]) <= int(weak.constants[0]))
    if strong.variables != weak.variables:
        return False
    if strong.predicate == "dep":
        return weak.predicate in ("governs", "dominates") or strong == weak
    return weak.predicate in relation.lineage(strong.predicate) or strong == weak


def _merged(clause: Clause) -> Clause:
    """One variable for the word after a token, one for the word before it and one for its head."""
    links = (literal for literal in clause.body if not literal.negated)
    steps = [
        ((step, link.variables[source]), link.variables[target])
        for link in links
        for step, source, target in _STEPS.get(link.predicate, [])
    ]
    for (step, one), (other_step, other) in permutations(steps, 2):
        if step == other_step and one != other and other not in clause.arguments:
            return _merged(clause.renamed({other: one}))
    return clause


def _short_names() -> Iterator[Variable]:
    yield from map(Variable, ascii_uppercase[2:])
    yield from (Variable(f"X{number}") for number in count(1))
