"""Rules as corpus queries: Sketch Engine's CQL, a sketch grammar, and the Corpus Workbench's CQP."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf

from asares.errors import AsaresError
from asares.language.clause import Clause
from asares.learning.run import Run
from asares.rules.exports import Exported
from asares.rules.exports.sequences import Step, sequences
from asares.rules.exports.tokens import Choice, Condition, Inexpressible, Tokens
from asares.rules.exports.translation import Translation, translate
from asares.rules.spelling import bare_or_quoted

MOST_ALTERNATIVES = 100
ATTRIBUTES = ("word", "lemma", "upos", "xpos", "feats", "deprel", "entity", "sem")

_ATTRIBUTE_OF = {"form": "word", "feature": "feats", "role": "deprel"}
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")
_UNQUOTABLE = re.compile('["\0-\x1f\x7f\x85\u2028\u2029]')


@dataclass(frozen=True)
class _Dialect:
    names: Mapping[str, str]
    labels: tuple[str, str]
    caseless: str

    def alternatives(self, clause: Clause, tokens: Tokens) -> list[str]:
        found = sequences(clause, tokens, MOST_ALTERNATIVES)
        if not found:
            raise Inexpressible("it can never match")
        return [*dict.fromkeys(map(self._sequence, found))]

    def _sequence(self, steps: list[Step]) -> str:
        opening = ["[]" if each.negated else "<s>" for each in steps[0].test[0] if each.column == "initial"]
        return " ".join([*opening, *map(self._step, steps)])

    def _step(self, step: Step) -> str:
        choices = [*map(self._choice, step.test)]
        test = choices[0] if len(choices) == 1 else " | ".join(f"({choice})" for choice in choices)
        label = "" if step.argument is None else f"{self.labels[step.argument]}:"
        limits = f"{step.least}" if step.least == step.most else f"{step.least},{'' if step.most == inf else step.most}"
        return f"{label}[{test}]" + {"1": "", "0,": "*"}.get(limits, f"{{{limits}}}")

    def _choice(self, choice: Choice) -> str:
        return " & ".join(self._condition(each) for each in choice if each.column != "initial")

    def _condition(self, condition: Condition) -> str:
        attribute = _ATTRIBUTE_OF.get(condition.column, condition.column)
        expression = _UNQUOTABLE.sub(_hexadecimal, value_expression(condition))
        is_caseless = attribute in ("word", "lemma") and any(value != value.upper() for value in condition.values)
        value = self.caseless.format(expression) if is_caseless else f'"{expression}"'
        return f"{self.names[attribute]}{'!=' if condition.negated else '='}{value}"


def sketch_engine(run: Run, attributes: Mapping[str, str]) -> Exported:
    translation = translate(run, _Dialect(_names(attributes), ("1", "2"), '"(?i){}"').alternatives)
    queries = [f"{_union(rule.query)} within <s/>" for rule in translation.rules]
    return _commented(translation, "CQL for Sketch Engine, one query for each rule.", queries)


def cqp(run: Run, attributes: Mapping[str, str]) -> Exported:
    translation = translate(run, _Dialect(_names(attributes), ("arg1", "arg2"), '"{}"%c').alternatives)
    queries = [f"Rule{rule.number} = {_union(rule.query)} within s;" for rule in translation.rules]
    return _commented(translation, "CQP queries. CQP reports one match for each starting token.", queries)


def sketch_grammar(run: Run, attributes: Mapping[str, str]) -> Exported:
    translation = translate(run, _Dialect(_names(attributes), ("1", "2"), '"(?i){}"').alternatives)
    lines = [*_header(translation, "A sketch grammar for Sketch Engine."), "*STRUCTLIMIT s"]
    for label in dict.fromkeys(rule.label for rule in translation.rules):
        name = re.sub(r"\W", "_", label)
        lines += ["", "*DUAL", f"={name}/{name}_of"]
        for rule in (each for each in translation.rules if each.label == label):
            lines += [f"# Rule {rule.number}: {rule.pattern}", *(f"\t{query}" for query in rule.query)]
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
    return _SPECIAL.sub(r"\\\g<0>", text)


def _hexadecimal(letter: re.Match[str]) -> str:
    code = ord(letter[0])
    return rf"\x{code:02x}" if code < 128 else rf"\x{{{code:x}}}"


def _group(expressions: Iterable[str]) -> str:
    first, *others = expressions
    return f"({'|'.join([first, *others])})" if others else first


def _union(alternatives: list[str]) -> str:
    return _group(f"({each})" for each in alternatives) if len(alternatives) > 1 else alternatives[0]


def _names(attributes: Mapping[str, str]) -> dict[str, str]:
    for ours, theirs in attributes.items():
        if ours not in ATTRIBUTES or not re.fullmatch(r"[A-Za-z_]\w*", theirs, re.ASCII):
            raise AsaresError(
                f"cannot rename {ours!r} to {theirs!r}. Write --attributes xpos=tag,upos=pos, "
                f"with one of {', '.join(ATTRIBUTES)} on the left."
            )
    return {name: attributes.get(name, name) for name in ATTRIBUTES}


def _header(translation: Translation[list[str]], title: str) -> list[str]:
    overlap = "Queries may overlap. In asares, the first rule that matches a pair decides."
    return [f"# {line}" for line in (title, overlap, *translation.notes, *translation.refused.values())]


def _commented(translation: Translation[list[str]], title: str, queries: list[str]) -> Exported:
    lines = _header(translation, title)
    for rule, query in zip(translation.rules, queries, strict=True):
        lines += ["", f"# Rule {rule.number}, {bare_or_quoted(rule.label)}: {rule.pattern}", query]
    return Exported("\n".join([*lines, ""]), translation.refused, translation.notes)
