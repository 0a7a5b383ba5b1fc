"""Rules as patterns for spaCy's Matcher and DependencyMatcher. docs/exports.md shows how to run them.

Neither matcher can say everything: one knows no trees, the other no gaps. But a rule is a conjunction of chains, so
what does not fit in one query becomes several. A pair must be found by each required query and by no forbidden one.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, product
from math import inf, prod
from typing import Any

from asares.language.clause import Clause, Literal, Variable, linked
from asares.language.vocabulary import DEPENDENCY_LINKS
from asares.learning.run import Run
from asares.rules.exports import Exported
from asares.rules.exports.cql import either_case, escaped, value_expression
from asares.rules.exports.sequences import Step, sequences, word_tests
from asares.rules.exports.tokens import MANY_VALUED, Choice, Choices, Condition, Inexpressible, Tokens, both, having
from asares.rules.exports.translation import spelt_out, translate
from asares.rules.layout import chains

FORMAT = 1
MOST_PATTERNS = 200

_PATTERNS_WORTH_MERGING = 16
_NODES_WORTH_MERGING = 4  # DependencyMatcher tries every combination of tokens for its nodes
_MOST_OPTIONAL = 8  # the time of {0,n} doubles with each n
_KEYS = {"form": "LOWER", "upos": "POS", "xpos": "TAG", "role": "DEP", "entity": "ENT_TYPE"}
_OPERATORS = {"dep": "> <", "governs": "> <", "dominates": ">> <<", "suc": ". ;", "precedes": ".* ;*"}

_Json = dict[str, Any]


def spacy_patterns(run: Run) -> Exported:
    translation = translate(run, _queries)
    rules = [
        {"rule": each.number, "label": each.label, "text": each.pattern, **each.query} for each in translation.rules
    ]
    about = {"format": FORMAT, "notes": translation.notes, "refused": [*translation.refused.values()]}
    lines = ",\n".join(json.dumps(rule, ensure_ascii=False) for rule in rules)
    text = f'{json.dumps(about, ensure_ascii=False)[:-1]}, "rules": [\n{lines}\n]}}\n'
    return Exported(text, translation.refused, translation.notes)


def _queries(clause: Clause, tokens: Tokens) -> _Json:
    """Put each chain in the first query that can take it, or else in one of its own."""
    arguments = set(clause.arguments)
    tests = [each for each in clause.body if len(each.variables) == 1 and each.variables[0] in arguments]
    tests = [each for each in tests if each.predicate != "has_dependent"]
    others = chains(replace(clause, body=tuple(each for each in clause.body if each not in tests)))
    # A chain on one argument is cheap once another has tied the two together.
    others.sort(key=lambda chain: not arguments <= {word for each in chain for word in each.variables})

    def query(literals: Sequence[Literal], merging: bool = False) -> list[_Json]:
        part = replace(clause, body=(*tests, *literals))
        most = _PATTERNS_WORTH_MERGING if merging else MOST_PATTERNS
        if not any(literal.predicate in DEPENDENCY_LINKS for literal in literals):
            patterns = [pattern for steps in sequences(part, tokens, most) for pattern in _linear(steps, tokens)]
        elif merging and len(part.variables) > _NODES_WORTH_MERGING:
            raise Inexpressible
        else:
            patterns = list(_trees(part, tokens))
        if len(patterns) > most:
            raise Inexpressible(f"it would take more than {most} patterns")
        return patterns

    groups: list[tuple[list[Literal], list[_Json]]] = []
    forbidden = []
    for chain in others:
        for place, (literals, _) in enumerate(groups):
            with suppress(Inexpressible):
                groups[place] = (literals + chain, query(literals + chain, merging=True))
                break
        else:
            try:
                groups.append((chain, query(chain)))
            except Inexpressible:
                if len(chain) > 1 or not (chain[0].negated or chain[0].predicate == "none_between"):
                    raise
                fresh = (Variable(f"_found{number}") for number in count())
                forbidden.append(query(spelt_out(replace(chain[0], negated=not chain[0].negated), fresh)))
    return {"require": [patterns for _, patterns in groups] or [query([])], "forbid": forbidden}


def _linear(steps: list[Step], tokens: Tokens) -> Iterator[_Json]:
    if prod(len(step.test) for step in steps) > MOST_PATTERNS:
        raise Inexpressible(f"it would take more than {MOST_PATTERNS} patterns")
    if any(step.most > 1 and len(step.test) > 1 for step in steps):
        raise Inexpressible("a gap of spaCy's cannot rule out a class with two conditions")
    arguments = [_offset(steps, argument) for argument in (0, 1)]
    for choices, repeats in product(product(*(step.test for step in steps)), product(*map(_repeats, steps))):
        pattern = [_token(choice, tokens) | repeat for choice, repeat in zip(choices, repeats, strict=True)]
        yield {"matcher": "Matcher", "pattern": pattern, "arguments": arguments}


def _offset(steps: list[Step], argument: int) -> int:
    """The argument's index in the matched span. Matcher reports a span once, however its gaps can be filled."""
    place = [step.argument for step in steps].index(argument)
    for side, direction in ((steps[:place], 1), (steps[place:], -1)):
        if all(step.least == step.most for step in side):
            return direction * sum(step.least for step in side)
    raise Inexpressible("it has a gap on each side of an argument")


def _repeats(step: Step) -> list[dict[str, str]]:
    if step.most == inf:
        return [{"OP": f"{{{step.least},}}" if step.least else "*"}]
    if step.most > _MOST_OPTIONAL * MOST_PATTERNS // 2:
        raise Inexpressible("a limit of its gap is too large")
    starts = range(step.least, int(step.most) + 1, _MOST_OPTIONAL + 1)
    limits = [(start, min(start + _MOST_OPTIONAL, step.most)) for start in starts]
    return [{} if limit == (1, 1) else {"OP": "{{{},{}}}".format(*limit)} for limit in limits]


def _trees(clause: Clause, tokens: Tokens) -> Iterator[_Json]:
    tests = word_tests(clause, tokens)
    links = [literal for literal in clause.body if len(literal.variables) > 1]
    for link in links:
        if link.negated or link.predicate not in _OPERATORS:
            raise Inexpressible(f"DependencyMatcher lacks {'a negated ' * link.negated}{link.predicate}")
        if link.predicate == "dep":
            tests[link.variables[1]] = both(tests[link.variables[1]], having("role", map(str, link.constants)))
        if link.predicate == "dominates":
            tokens.notes["spaCy's >> follows any number of links, where ->> stops after ten."] = None
    first, second = clause.arguments
    ties = (
        [[]] if second in linked(links, [first]) else [[Literal("precedes", (first, second)[::way])] for way in (1, -1)]
    )
    for tie in ties:
        yield from _tree(links + tie, tests, clause.arguments, tokens)


def _tree(
    links: list[Literal], tests: dict[Variable, Choices], arguments: Sequence[Variable], tokens: Tokens
) -> Iterator[_Json]:
    words, nodes = [arguments[0]], [{"RIGHT_ID": arguments[0].name}]
    for word in words:  # grows as the tree is walked
        for link, side in product(links, (0, 1)):
            if link.variables[side] == word and (reached := link.variables[1 - side]) not in words:
                words.append(reached)
                operator = _OPERATORS[link.predicate].split()[side]
                nodes.append({"LEFT_ID": word.name, "REL_OP": operator, "RIGHT_ID": reached.name})
    if not len(words) == len(tests) == len(links) + 1:
        raise Inexpressible("its links do not form a tree")
    for choices in product(*map(tests.__getitem__, words)):
        pattern = [node | {"RIGHT_ATTRS": _token(choice, tokens)} for node, choice in zip(nodes, choices, strict=True)]
        yield {"matcher": "DependencyMatcher", "pattern": pattern, "arguments": [*map(words.index, arguments)]}


def _token(choice: Choice, tokens: Tokens) -> _Json:
    token: _Json = {}
    for condition in choice:
        column, values = condition.column, [*condition.values]
        if column in MANY_VALUED:
            value = _many_valued([each for each in choice if each.column == column])
            token |= {"MORPH": value} if column == "feature" else {"_": {"sem": value}}
        elif column == "initial":
            token["IS_SENT_START"] = not condition.negated
        elif column == "lemma":
            token["LEMMA"] = {"REGEX": _lemma_expression(condition)}
        else:
            values += ["ROOT"] * (column == "role" and "root" in values)
            is_single = len(values) == 1 and not condition.negated
            token[_KEYS[column]] = values[0] if is_single else {"NOT_IN" if condition.negated else "IN": values}
        if column == "sem":
            tokens.notes["Give each token the extension `sem`: its Sem= classes, as one text with commas."] = None
    return token


def _many_valued(conditions: list[Condition]) -> _Json:
    if all(each.column == "feature" and len(each.values) == 1 and not each.negated for each in conditions):
        return {"IS_SUPERSET": [each.values[0] for each in conditions]}
    return {"REGEX": "^" + "".join(f"(?{'=!'[each.negated]}{value_expression(each)}$)" for each in conditions)}


def _lemma_expression(condition: Condition) -> str:
    """spaCy's lemmas keep their capitals. Unicode's own case folding would also take the µ of µl for a Greek μ."""
    wanted = "|".join(
        "".join(escaped(letter) if letter.isascii() else either_case(letter) for letter in value)
        for value in condition.values
    )
    return rf"(?ai)^(?!({wanted})\Z)" if condition.negated else rf"(?ai)^({wanted})\Z"
