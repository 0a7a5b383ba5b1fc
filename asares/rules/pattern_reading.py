"""Patterns to clauses, by grammars/patterns.lark."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from typing import Any, NoReturn

from lark import Token, Tree

from asares.errors import AsaresError
from asares.language.clause import Argument, Clause, Literal, Variable, linked
from asares.language.normal_form import normal_form
from asares.language.parsing import parse
from asares.language.relation import Relation
from asares.language.vocabulary import ATTRIBUTES
from asares.rules.layout import Gap, Line, ordered_words
from asares.rules.spelling import Spelling, normal_value

MOST_CHARACTERS = 5000
MOST_LITERALS = 100

_Node = Tree[Any]
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|“[^”]*”')
_ALTERNATIVES = "A word has no alternatives. Use a class that holds them all, or write one pattern for each."
# Typical mistakes, as they look once the quoted texts are taken out.
_MISTAKES = {
    r":-|\)\.\s*$": "This looks like a clause. Put it in a rule file, and run `asares apply`.",
    r"[\"“”]": 'A quotation mark is never closed, or holds a stray backslash. Write the mark itself as "\\"".',
    r"\[\]|\[\s*\w+\s*!?=": 'This looks like CQL. Write [] as (any token), [lemma="x"] as "x", and + between words.',
    r"[|\[/]|^(?!.*\b(?:no|but)\b).*\bor\b": _ALTERNATIVES,
    r"\.\.\.|…|\+\s*\*": "Write a gap as (any token)*, or with limits as (any token){0,2}.",
    r"\)\+\s*\+": "Write one or more tokens as (any token){1,}.",
    r"\+\s*[^\w\s(]|\+\s*\d|^\s*[^\w\s(]": 'Put a mark or a number in quotes, as in ":".',
    r"[<>→←]": "Write a dependency as V -obj-> N, any dependency as V -> N, and a path of them as V ->> N.",
}
_ADVICE = 'Join neighbours with + and conditions with &, as in  {1} + "with" + (any token)* + {0} & no verb between'


def read_pattern(text: str, relation: Relation, label: str | None = None) -> Clause:
    """The clause that a pattern stands for, in normal form. Its head is the label, or else the relation's name."""
    if len(text) > MOST_CHARACTERS:
        raise AsaresError(f"the pattern is longer than {MOST_CHARACTERS} characters. Split it into several rules.")
    reader = _Reader(re.sub(r"[\n\r\t]", " ", text), relation)
    clause = Clause(label or relation.name, relation.candidates.arguments, tuple(reader.body()))
    if fault := relation.fault_in(clause):
        raise AsaresError(f"in the pattern, {fault}")
    return normal_form(clause, relation)


class _Reader:
    def __init__(self, text: str, relation: Relation) -> None:
        self.text, self.spelling = text, Spelling(relation)
        self.arguments = relation.candidates.arguments
        self.unnamed = (Variable(f"_{number}") for number in count())
        self.literals: list[Literal] = []

    def body(self) -> list[Literal]:
        names = [argument.name for argument in self.arguments]
        bare = _QUOTED.sub("x", self.text)
        advice = next((advice for sign, advice in _MISTAKES.items() if re.search(sign, bare)), _ADVICE.format(*names))
        tree: _Node = parse("patterns", self.text, "pattern", advice)
        for part in tree.children:
            self._part(part)
        self._check_names(tree, names)
        if len(self.literals) > MOST_LITERALS:
            raise AsaresError(f"the pattern makes more than {MOST_LITERALS} tests. Remove some.")
        for word in Clause("", self.arguments, tuple(self.literals)).variables:
            if word not in linked(self.literals, self.arguments):
                self._add("same_sentence", self.arguments[0], word)
        return self.literals

    def _refuse(self, place: Token | _Node, message: str) -> NoReturn:
        column = (place.start_pos or 0) if isinstance(place, Token) else place.meta.start_pos
        start = max(0, column - 60)
        raise AsaresError(f"pattern: {message}\n\n{self.text[start : column + 60]}\n{' ' * (column - start)}^")

    def _check_names(self, tree: _Node, arguments: list[str]) -> None:
        names = list(tree.scan_values(lambda each: isinstance(each, Token) and each.type == "VARIABLE"))
        for word in tree.find_data("word"):
            name: Any = word.children[0]
            if name in names and names.count(name) == 1 and name not in arguments and len(name) > 2:
                self._refuse(name, f'a capital starts a name. Write a tag as upos={name}, a word as "{name.lower()}".')
        if missing := [argument for argument in arguments if argument not in names]:
            raise AsaresError(
                f"the pattern does not say which word is {missing[0]}. Name both arguments of the relation, as in  "
                f"{arguments[1]} + determiner + {arguments[0]}"
            )

    def _add(self, predicate: str, *arguments: Argument, negated: object = False) -> None:
        self.literals.append(Literal(predicate, arguments, bool(negated)))

    def _part(self, part: _Node) -> None:
        children: list[Any] = part.children
        match part.data, children:
            case "path", items:
                self._path(items)
            case "presence", [item]:
                self._add("in_between", *self.arguments, self._word(item))
            case "absence", choices:
                self._rule_out(choices, self.arguments)
            case "distance", [negation, limit]:
                self._add("within", *self.arguments, int(limit), negated=negation)
            case "nearness", [one, limit, other]:
                self._add("within", self._word(one), self._word(other), int(limit))
            case "literal", [negation, predicate, *terms]:
                self._add(predicate[:-1], *(_term(term) for term in terms if term != ","), negated=negation)

    def _path(self, items: list[Any]) -> None:
        line, gaps = Line([self._word(items[0])]), {}
        steps = iter(zip(items[1::2], items[2::2], strict=True))
        for link, item in steps:
            if link == "+" and item.data == "group" and item.children[1]:
                gap = gaps[len(line.gaps)] = item
                link, item = next(steps, (None, gap))
                if link != "+":
                    self._refuse(gap, "a gap needs + and a word on each side.")
            line.words.append(self._word(item))
            is_neighbour = link == "+" and len(line.gaps) not in gaps
            line.gaps.append(None if is_neighbour else Gap(tuple(line.words[-2:])))
            if is_neighbour:
                self._add("suc", *line.words[-2:])
            elif link != "+":
                self._arrow(link, *line.words[-2:])
        for place, gap in gaps.items():
            self._gap(gap, line, place)

    def _arrow(self, arrow: str, left: Variable, right: Variable) -> None:
        head, dependent = (right, left) if arrow.startswith("<") else (left, right)
        if arrow in ("->", "<-", "->>", "<<-"):
            self._add("governs" if len(arrow) == 2 else "dominates", head, dependent)
        else:
            self._add("dep", head, _text(arrow.removeprefix("<").removesuffix(">")[1:-1]), dependent)

    def _gap(self, gap: _Node, line: Line, place: int) -> None:
        inside, repeat = gap.children
        assert isinstance(inside, Tree) and isinstance(repeat, Token)
        ends, is_exclusion = line.words[place : place + 2], inside.data == "exclusion"
        if not is_exclusion and list(self._tests(inside.children, ends[0])):
            self._refuse(gap, "a gap holds (any token) or (anything but ...). It cannot repeat one class.")
        limits = {"*": "0,", "?": "0,1"}.get(repeat, repeat[1:-1]).replace(" ", "").split(",")
        least, most = int(limits[0] or 0), int(limits[-1]) if limits[-1] else None
        if most is not None and most < least:
            self._refuse(repeat, f"the smaller limit comes first: write {{{most},{least}}}.")
        is_free = repeat == "*" and not is_exclusion
        self._add("precedes", *(ordered_words(line, place, self.arguments) if is_free else ends))
        if least:
            self._add("within", *ends, least, negated=True)
        if most is not None:
            self._add("within", *ends, min(most + 1, 10**9 - 1))
        if is_exclusion:
            self._rule_out(inside.children, tuple(ends))

    def _rule_out(self, choices: list[Any], ends: tuple[Variable, ...]) -> None:
        for test in self._choices(choices, ends[0]):
            self._add("none_between", *ends, test.predicate, *test.constants)

    def _choices(self, choices: list[Any], word: Variable) -> Iterator[Literal]:
        for choice in (each for each in choices if isinstance(each, Tree)):
            tests = list(self._tests(choice.children, word))
            if len(tests) != 1:
                self._refuse(choice, "rule out one class or value at a time, as in  a verb or a comma")
            yield tests[0]

    def _word(self, item: _Node) -> Variable:
        tokens = {each.type: each for each in item.children if isinstance(each, Token)}
        if "REPEAT" in tokens:
            message = "only a gap such as (any token)* repeats, and it needs + and a word on each side."
            self._refuse(tokens["REPEAT"], f"{message} For an optional word, write two patterns.")
        word = Variable(str(tokens["VARIABLE"])) if "VARIABLE" in tokens else next(self.unnamed)
        if isinstance(inside := item.children[0], Tree):
            if inside.data == "exclusion":
                self.literals += [replace(test, negated=True) for test in self._choices(inside.children, word)]
            else:
                self.literals += self._tests(inside.children, word)
        return word

    def _tests(self, tokens: list[Any], word: Variable) -> Iterator[Literal]:
        """Read the longest name of a class at each point, so that ``full stop`` is one test."""
        place, negated = 0, False
        while place < len(tokens):
            token, size = tokens[place], 1
            if tokens[place : place + 2] == ["any", "token"] and not negated:
                size = 2
            elif token == "not":
                negated = True
            elif token != "," and not (token in ("a", "an") and tokens[place + 1 :]):
                size = max((n for n in range(1, 9) if " ".join(tokens[place:][:n]) in self.spelling.phrases), default=1)
                predicate, *values = self._test(token, " ".join(tokens[place : place + size]))
                yield Literal(predicate, (word, *values), negated)
                negated = False
            place += size

    def _test(self, token: Token, phrase: str) -> tuple[str, ...]:
        if token.type == "TEXT":
            lemma = normal_value("lemma", _text(token))
            return (self.spelling.marks[lemma],) if lemma in self.spelling.marks else ("lemma", lemma)
        if token.type == "VALUE":
            name, _, value = map(str.strip, token.partition("="))
            if name in ATTRIBUTES:
                return name, normal_value(name, _text(value))
            if name[0].isupper() and name.lower() not in (*ATTRIBUTES, "pos"):
                return "feature", f"{name}={_text(value)}"
            self._refuse(token, f"{name} is not an attribute. Choose from {', '.join(ATTRIBUTES)}.")
        if phrase == "or":
            self._refuse(token, _ALTERNATIVES)
        if phrase not in self.spelling.phrases:
            similar = get_close_matches(phrase, self.spelling.phrases, n=1, cutoff=0.7)
            similar += [name for name in self.spelling.phrases if len(phrase) > 2 and name.startswith(phrase)]
            guess = f"Did you mean {similar[0]}? " if similar else ""
            self._refuse(token, f'{phrase} is not a word class. {guess}For the word itself, write "{phrase}".')
        return (self.spelling.phrases[phrase],)


def _term(token: Token) -> Argument:
    if token.type == "VARIABLE":
        return Variable(str(token))
    return int(token) if token.type == "INTEGER" else _text(token)


def _text(written: str) -> str:
    """A bare or quoted text. Word processors and shells supply quotes of other shapes."""
    if written.startswith('"'):
        text: str = json.loads(written, strict=False)
    else:
        text = written[1:-1].strip() if written[0] in "“„‘«'" else str(written)
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
