"""Rules as corpus queries: Sketch Engine's CQL, a sketch grammar, and the Corpus Workbench's CQP."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import inf

from asares.errors import AsaresError
from asares.language.clause import Clause, Literal
from asares.learning.run import Run
from asares.rules.exports import Exported
from asares.rules.exports.sequences import Step, sequences
from asares.rules.exports.tokens import Choice, Condition, Inexpressible, Tokens
from asares.rules.exports.translation import Translation, translate
from asares.rules.layout import is_a
from asares.rules.spelling import bare_or_quoted

MOST_ALTERNATIVES = 100
ATTRIBUTES = ("word", "lemma", "upos", "xpos", "feats", "deprel", "entity", "sem", "id", "head")

_ATTRIBUTE_OF = {"form": "word", "feature": "feats", "role": "deprel"}
_TWO_LETTERS = "[µμ]"  # the micro sign and mu, which case folding takes for one
_SPECIAL = re.compile(r"[.^$*+?()\[\]{}|]")
_UNQUOTABLE = re.compile(r'["\\\x00-\x1f\x7f\x85]')  # CQP takes the quote after \\ for an escaped one


@dataclass(frozen=True)
class _Query:
    alternatives: list[str]
    condition: str  # on the whole of a match

    def __str__(self) -> str:
        first, *others = self.alternatives
        return (_group(f"({each})" for each in self.alternatives) if others else first) + self.condition


@dataclass(frozen=True)
class _Dialect:
    names: Mapping[str, str]
    labels: tuple[str, str]
    caseless: str
    such_that: str
    anchors: tuple[str, str] | None = None  # these mark the arguments where an unused label is an error

    def query(self, clause: Clause, tokens: Tokens) -> _Query:
        """A link between the arguments is a condition on their labels.

        Links to other words could be too, but the engines keep only one way to fill a match's gaps.
        """
        labels = dict(zip(clause.arguments, self.labels, strict=True))
        links = [each for each in clause.body if is_a(each, "dep", "governs") and set(each.variables) == set(labels)]
        roles = [Literal("role", (each.variables[1], *each.constants)) for each in links if each.constants]
        body = (*roles, *(each for each in clause.body if each not in links))
        found = sequences(replace(clause, body=body), tokens, MOST_ALTERNATIVES)
        if not found:
            raise Inexpressible("it can never match")
        ends = dict.fromkeys(each.variables for each in links)
        ties = [f"{labels[head]}.{self.names['id']}={labels[below]}.{self.names['head']}" for head, below in ends]
        marks = [f"{label}:" if ties or not self.anchors else "" for label in self.labels]
        marks = [anchor + mark for anchor, mark in zip(self.anchors or ("", ""), marks, strict=True)]
        alternatives = dict.fromkeys(self._sequence(steps, marks) for steps in found)
        return _Query([*alternatives], f" {self.such_that} {' & '.join(ties)}" if ties else "")

    def _sequence(self, steps: list[Step], marks: list[str]) -> str:
        opening = ["[]" if each.negated else "<s>" for each in steps[0].test[0] if each.column == "initial"]
        return " ".join([*opening, *(self._step(step, marks) for step in steps)])

    def _step(self, step: Step, marks: list[str]) -> str:
        choices = [*map(self._choice, step.test)]
        test = choices[0] if len(choices) == 1 else " | ".join(f"({choice})" for choice in choices)
        label = "" if step.argument is None else marks[step.argument]
        limits = f"{step.least}" if step.least == step.most else f"{step.least},{'' if step.most == inf else step.most}"
        return f"{label}[{test}]" + {"1": "", "0,": "*"}.get(limits, f"{{{limits}}}")

    def _choice(self, choice: Choice) -> str:
        return " & ".join(self._condition(each) for each in choice if each.column != "initial")

    def _condition(self, condition: Condition) -> str:
        attribute = _ATTRIBUTE_OF.get(condition.column, condition.column)
        expression = value_expression(condition)
        is_caseless = attribute in ("word", "lemma") and any(value != value.upper() for value in condition.values)
        if is_caseless and re.search(_TWO_LETTERS, expression):
            expression, is_caseless = _group("".join(map(either_case, each)) for each in condition.values), False
        value = self.caseless.format(expression) if is_caseless else f'"{expression}"'
        return f"{self.names[attribute]}{'!=' if condition.negated else '='}{value}"


def sketch_engine(run: Run, attributes: Mapping[str, str]) -> Exported:
    translation = translate(run, _manatee(attributes).query)
    queries = [f"{rule.query} within <s/>" for rule in translation.rules]
    return _commented(translation, "CQL for Sketch Engine, one query for each rule.", queries)


def cqp(run: Run, attributes: Mapping[str, str]) -> Exported:
    translation = translate(run, _Dialect(_names(attributes), ("arg1", "arg2"), '"{}"%c', "::", ("@0 ", "@1 ")).query)
    queries = [f"Rule{rule.number} = (?traditional) {rule.query} within s;" for rule in translation.rules]
    return _commented(
        translation, "For CQP 3.4.16 or later, which reports only the shortest match at each start.", queries
    )


def sketch_grammar(run: Run, attributes: Mapping[str, str]) -> Exported:
    translation = translate(run, _manatee(attributes).query)
    lines = [*_header(translation, "A sketch grammar for Sketch Engine."), "*STRUCTLIMIT s"]
    for label in dict.fromkeys(rule.label for rule in translation.rules):
        name = re.sub(r"\W", "_", label)
        lines += ["", "*DUAL", f"={name}/{name}_of"]
        for rule in (each for each in translation.rules if each.label == label):
            lines.append(f"# Rule {rule.number}: {rule.pattern}")
            lines += [f"\t{alternative}{rule.query.condition}" for alternative in rule.query.alternatives]
    return Exported("\n".join([*lines, ""]), translation.refused, translation.notes)


def value_expression(condition: Condition) -> str:
    """A regular expression for the whole of a cell that holds one of the condition's values."""
    if condition.column == "feature":  # Case=Acc,Nom|Number=Sing has three values
        features = (map(escaped, value.partition("=")) for value in condition.values)
        wanted = _group(f"{name}{sign}([^|]*,)?{value}" if sign else name for name, sign, value in features)
        return rf"(.*\|)?{wanted}([,|].*)?"
    wanted = _group(map(escaped, condition.values))
    return {"sem": f"(.*,)?{wanted}(,.*)?", "entity": f"([BI]-)?{wanted}"}.get(condition.column, wanted)


def escaped(text: str) -> str:
    """Unlike `re.escape`, this leaves alone what only some dialects allow after a backslash."""
    return _SPECIAL.sub(r"\\\g<0>", _UNQUOTABLE.sub(lambda letter: rf"\x{ord(letter[0]):02x}", text))


def either_case(letter: str) -> str:
    capital = letter.upper()
    return f"[{letter}{capital}]" if letter == capital.lower() != capital else escaped(letter)


def _group(expressions: Iterable[str]) -> str:
    first, *others = expressions
    return f"({'|'.join([first, *others])})" if others else first


def _manatee(attributes: Mapping[str, str]) -> _Dialect:
    return _Dialect(_names(attributes), ("1", "2"), '"(?i){}"', "&")


def _names(attributes: Mapping[str, str]) -> dict[str, str]:
    for ours, theirs in attributes.items():
        if ours not in ATTRIBUTES or not re.fullmatch(r"[A-Za-z_]\w*", theirs, re.ASCII):
            raise AsaresError(
                f"cannot rename {ours!r} to {theirs!r}. Write --attributes xpos=tag,upos=pos, "
                f"with one of {', '.join(ATTRIBUTES)} on the left."
            )
    return {name: attributes.get(name, name) for name in ATTRIBUTES}


def _header(translation: Translation[_Query], title: str) -> list[str]:
    overlap = "Queries may overlap. In asares, the first rule that matches a pair decides."
    return [f"# {line}" for line in (title, overlap, *translation.notes, *translation.refused.values())]


def _commented(translation: Translation[_Query], title: str, queries: list[str]) -> Exported:
    lines = _header(translation, title)
    for rule, query in zip(translation.rules, queries, strict=True):
        lines += ["", f"# Rule {rule.number}, {bare_or_quoted(rule.label)}: {rule.pattern}", query]
    return Exported("\n".join([*lines, ""]), translation.refused, translation.notes)
