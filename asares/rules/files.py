"""Rule files: Prolog that any SWI-Prolog loads, and that asares reads without running it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from asares.errors import AsaresError, InputError
from asares.language.clause import Clause, Rule
from asares.language.parsing import read_source
from asares.language.relation import Relation
from asares.language.syntax import clause_text, read_clauses
from asares.prolog.reserved import RESERVED
from asares.prolog.terms import quote
from asares.rules.patterns import pattern_text
from asares.storage import check_format, replacing_file

FORMAT = 1

_ENCODING = ":- encoding(utf8).\n"
_HEADER = f"""% asares rules, format {FORMAT}
% The first clause that matches a pair of tokens decides its label.
% Edit the clauses freely. A clause keeps its figures only while it agrees with the pattern above it.
{_ENCODING}"""
_VERSION = re.compile(r"^% asares rules, format (\S+)", re.MULTILINE)
_INDICATOR = r"(?:\w+|'(?:[^'\\\n]|\\x[0-9a-f]+\\|\\[\\'])*')/2"
_DIRECTIVE = re.compile(
    rf"^[ \t]*:- *(?:encoding\(utf8\)|discontiguous +{_INDICATOR}(?:, *{_INDICATOR})*)\.(?!\S)", re.MULTILINE
)
_TITLE = re.compile(r"% Rule \d+, (.*)")
_FIGURE = re.compile(r"(?:^% |, )(positives|negatives|confidence) (\d{1,15}(?:\.\d+)?)\b")
_FIGURES = ("positives", "negatives", "confidence")


def rules_text(rules: Sequence[Rule], relation: Relation) -> str:
    """The content of rules.pl."""
    labels = dict.fromkeys(rule.clause.label for rule in rules)
    for label in labels:
        if fault := fault_in_label(label, relation):
            raise AsaresError(fault)
    directives = "".join(map(_discontiguous, labels))
    return _HEADER + directives + "".join(_entry(number, rule, relation) for number, rule in enumerate(rules, 1))


def read_rules(path: str | Path, relation: Relation) -> list[Rule]:
    """The rules of a file, each checked against the relation's language. Bare clauses have no figures."""
    text = read_source(Path(path))
    lines = ["", "", *text.split("\n")]
    rules = []
    for line, clause in _clauses(text, path):
        if fault := fault_in_label(clause.label, relation) or relation.fault_in(clause):
            raise InputError(fault, path, line)
        title, figures = _TITLE.match(lines[line - 1]), dict(_FIGURE.findall(lines[line]))
        is_current = (
            title and title[1].rstrip() == _title(clause, relation) and float(figures.get("confidence", 0)) <= 1
        )
        rules.append(Rule(clause, **{name: float(figure) for name, figure in figures.items() if is_current}))
    return rules


def read_labels(path: str | Path) -> list[str]:
    """The names of the file's heads, each once, in order."""
    return list(dict.fromkeys(clause.label for _, clause in _clauses(read_source(Path(path)), path)))


def add_rule(path: Path, clause: Clause, relation: Relation) -> int | None:
    """Append a clause, and leave the rest of the file as it is. Returns its number, or None if it is there already."""
    rules = read_rules(path, relation) if path.exists() else []
    if _title(clause, relation) in (_title(rule.clause, relation) for rule in rules):
        return None
    if fault := fault_in_label(clause.label, relation):
        raise AsaresError(fault)
    text = read_source(path) if path.exists() else _HEADER
    text = text if _ENCODING in text else _ENCODING + text
    if (directive := _discontiguous(clause.label)) not in text:
        text = text.replace(_ENCODING, _ENCODING + directive, 1)
    text = text.rstrip() + "\n"
    with replacing_file(path) as temporary:
        temporary.write_text(text + _entry(len(rules) + 1, Rule(clause), relation), encoding="utf-8")
    return len(rules) + 1


def fault_in_label(label: str, relation: Relation) -> str | None:
    """Why the label cannot head a rule, with the remedy; None if it can."""
    if relation.signatures(label) or label in RESERVED[2] or not re.search(r"\w", label):
        owner = "the rule language" if relation.signatures(label) else "Prolog"
        return f"{quote(label)} cannot be a label, since {owner} uses that name. Give the label another name."
    return None


def _clauses(text: str, path: str | Path) -> list[tuple[int, Clause]]:
    for version in _VERSION.findall(text):
        check_format("rule file", version, FORMAT, path)
    return read_clauses(_DIRECTIVE.sub(lambda directive: " " * len(directive[0]), text), path)


def _discontiguous(label: str) -> str:
    return f":- discontiguous {quote(label)}/2.\n"


def _title(clause: Clause, relation: Relation) -> str:
    return f"{quote(clause.label)}: {pattern_text(clause, relation)}"


def _negations_last(clause: Clause) -> Clause:
    """Prolog reads from left to right, so a negation must follow the literals that bind its words."""
    bound, early = set(clause.arguments), []
    for literal in clause.body:
        if not literal.negated:
            bound.update(literal.variables)
        elif not bound.issuperset(literal.variables):
            early.append(literal)
    return replace(clause, body=tuple(sorted(clause.body, key=early.__contains__)))


def _entry(number: int, rule: Rule, relation: Relation) -> str:
    rule = replace(rule, clause=_negations_last(rule.clause))
    values = {name: getattr(rule, name) for name in _FIGURES}
    figures = [f"{name} {value:.4f}".rstrip("0").rstrip(".") for name, value in values.items() if value is not None]
    comments = [f"Rule {number}, {_title(rule.clause, relation)}", *filter(None, [", ".join(figures)])]
    return "\n" + "".join(f"% {comment}\n" for comment in comments) + clause_text(rule.clause) + "\n"
