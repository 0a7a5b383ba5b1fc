"""Clauses as plain English: "The noun is the object of the verb, with no comma between them." """

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from asares.language.clause import Clause, Literal, Variable
from asares.language.relation import Relation
from asares.rules.glossary import ADJECTIVES, class_phrase, role_phrase, value_phrase
from asares.rules.layout import Gap, Layout, Line, essence, excluded, is_a
from asares.rules.spelling import listed

_ORDINALS = ("second", "third", "fourth", "fifth")
# What a link says of its first word, and what its negation says.
_LINKS = {
    "suc": ("comes right before {}", "does not come right before {}"),
    "precedes": ("comes before {}", "does not come before {}"),
    "governs": ("governs {}", "does not govern {}"),
    "dominates": ("governs {} directly or indirectly", "does not govern {} even indirectly"),
    "same_lemma": ("has the same lemma as {}", "differs in lemma from {}"),
    "same_sentence": ("shares a sentence with {}", "shares no sentence with {}"),
}


def sentence_text(clause: Clause, relation: Relation) -> str:
    """What the clause asks beyond the relation's own conditions, for a reader who knows no Prolog."""
    return _Narrator(clause, relation).text()


class _Narrator:
    """A word is described where it is first mentioned, and named briefly after that."""

    def __init__(self, clause: Clause, relation: Relation) -> None:
        self.layout = Layout(clause, relation, lambda _: True)
        self.arguments = self.layout.arguments
        self.names = _argument_names(relation)
        body = essence(clause, relation).body
        self.links = Counter(word for each in body if len(each.variables) > 1 for word in each.variables)
        self.unlinked = [word for word in self.layout.tests if not self.links[word] and word not in self.arguments]
        self.given = relation.candidates.body

    def text(self) -> str:
        tests = self.layout.tests
        facts = [
            f"{self.names[word]} {_qualities([*map(self._briefly, tests[word])])}"
            for word in self.arguments
            if tests[word]
        ]
        facts += [fact for branch in self.layout.branches for fact in self._upwards(branch.links)]
        facts += [fact for line in self.layout.lines for fact in self._line(line)]
        spanning = [each for each in self.layout.rest if self._is_between_arguments(each)]
        facts += [self._fact(literal) for literal in self.layout.rest if literal not in spanning]
        facts += [f"the sentence has {self._word(word)}" for word in self.unlinked]
        one, other = self.names[self.arguments[0]], self.names[self.arguments[1]]
        if spanning:
            between = self._between(spanning)
            if facts and one in facts[-1] and other in facts[-1] and ", which" not in facts[-1]:
                facts[-1] += f", with {between} between them"
            else:
                facts.append(f"{one} and {other} have {between} between them")
        *firsts, last = facts or [f"{one} and {other} are in the same sentence"]
        comma = "; " if any("," in fact for fact in facts) else ", "
        sentence = comma.join([*firsts, f"and {last}"]) if firsts else last
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _briefly(self, test: Literal) -> Literal:
        """A word that is a common noun anyway is just singular."""
        adjective, _, parent = test.predicate.partition("_")
        is_known = adjective in ADJECTIVES and Literal(parent, test.arguments) in self.given
        return replace(test, predicate=adjective) if is_known else test

    def _word(self, word: Variable) -> str:
        if word in self.names:
            return self.names[word]
        tests = self.layout.tests[word]
        heads = [test for test in tests if not test.negated and _phrase(test).startswith("is ")][:1]
        description = _phrase(heads[0]).removeprefix("is ") if heads else "a word"
        if not description.startswith(("a ", "an ", "the ", "“")):
            description = f"a word that is {description}"
        article, _, noun = description.partition(" ")
        self.names[word] = f"that {noun}" if article in ("a", "an") else description
        others = [test for test in tests if test not in heads]
        return f"{description} that {_qualities(others)}" if others else description

    def _upwards(self, links: list[Literal]) -> Iterator[str]:
        """Each link from its dependent to its head, chained by "which" where the head is the next dependent."""
        fact, subject = "", None
        for link in reversed(links):
            head, dependent = link.variables
            if dependent != subject:
                yield from [fact] * bool(fact)
            start = f"{fact}, which" if dependent == subject else self._word(dependent)
            verb = {"governs": "depends on", "dominates": "depends directly or indirectly on"}.get(link.predicate)
            fact, subject = f"{start} {verb or f'is {role_phrase(str(link.constants[0]))}'} {self._word(head)}", head
        yield fact

    def _line(self, line: Line) -> Iterator[str]:
        outer = [gap for gap in line.gaps if gap and set(gap.ends) == set(self.arguments)]
        yield from map(self._gap, outer)
        run = [line.words[0]]
        for parted, word in zip(line.gaps, line.words[1:], strict=True):
            if parted:
                yield from self._neighbours(run)
                yield from [] if parted in outer else [self._gap(parted)]
                run = []
            run.append(word)
        yield from self._neighbours(run)

    def _gap(self, gap: Gap) -> str:
        fact = f"{self._word(gap.ends[0])} comes before {self._word(gap.ends[1])}"
        limits = [f"at least {_words(gap.least)}"] * (gap.least > 0)
        limits += [] if gap.most is None else [f"at most {_words(gap.most)}"]
        limits += [self._between(list(gap.without))] if gap.without else []
        return f"{fact}, with {listed(limits, 'and')} between them" if limits else fact

    def _neighbours(self, run: list[Variable]) -> Iterator[str]:
        """Each word of a run, placed by counting from an argument."""
        anchor = next((place for place, word in enumerate(run) if word in self.arguments), None)
        if anchor is None or len(run) > len(_ORDINALS) + 2:
            yield from (self._fact(Literal("suc", pair)) for pair in pairwise(run))
            return
        for place, word in enumerate(run):
            distance, side = abs(place - anchor), "after" if place > anchor else "before"
            only_counted = 0 < place < len(run) - 1 and self.links[word] == 2 and not self.layout.tests[word]
            if distance == 1 and (word in self.arguments or not only_counted):
                yield f"{self._word(word)} comes right {side} {self._word(run[anchor])}"
            elif distance and (word in self.arguments or not only_counted):
                yield f"the {_ORDINALS[distance - 2]} word {side} {self._word(run[anchor])} is {self._word(word)}"

    def _is_between_arguments(self, literal: Literal) -> bool:
        is_span = is_a(literal, "within", "in_between", "none_between") and literal.constants != (0,)
        return is_span and {*literal.variables[:2]} == {*self.arguments}

    def _between(self, literals: list[Literal]) -> str:
        limits = [int(each.constants[0]) - 1 for each in literals if each.predicate == "within"]
        phrases = [f"at most {_words(limit)}" if limit else "nothing" for limit in limits]
        phrases += [self._word(each.variables[2]) for each in literals if each.predicate == "in_between"]
        absent = [_kind(excluded(each)) for each in literals if each.predicate == "none_between"]
        return listed(phrases + ([f"no {listed(absent, 'or')}"] if absent else []), "and")

    def _fact(self, literal: Literal) -> str:
        words, negation = [*map(self._word, literal.variables)], "not " * literal.negated
        match literal.predicate:
            case name if name in _LINKS:
                return f"{words[0]} {_LINKS[name][literal.negated].format(words[1])}"
            case "dep":
                return f"{words[1]} is {negation}{role_phrase(str(literal.constants[0]))} {words[0]}"
            case "within":
                return f"{words[0]} is {negation}within {_words(int(literal.constants[0]))} of {words[1]}"
            case "in_between":
                return f"{words[2]} is {negation}between {words[0]} and {words[1]}"
            case "none_between":
                amount = "some" if literal.negated else "no"
                return f"there is {amount} {_kind(excluded(literal))} between {words[0]} and {words[1]}"
        return f"{words[0]} and {words[1]} {'fail' if literal.negated else 'pass'} the test “{literal.predicate}”"


def _argument_names(relation: Relation) -> dict[Variable, str]:
    """Where classes tell the arguments apart, "the noun" and "the verb"; else "word A" and so on."""
    arguments, tops = relation.candidates.arguments, {}
    for literal in relation.candidates.body:
        if is_a(literal, *relation.classes):
            tops[literal.variables[0]] = [*relation.lineage(literal.predicate)][-1].replace("_", " ")
    distinct = len(set(tops.values())) == len(arguments)
    return {word: f"the {tops[word]}" if distinct else f"word {word.name}" for word in arguments}


def _phrase(test: Literal) -> str:
    return value_phrase(test.predicate, str(test.constants[0])) if test.constants else class_phrase(test.predicate)


def _qualities(tests: list[Literal]) -> str:
    phrases = []
    for test in tests:
        verb, _, rest = _phrase(test).partition(" ")
        phrases.append(f"{ ({'is': 'is not', 'has': 'does not have'}[verb] if test.negated else verb) } {rest}")
    shorter = [new.removeprefix("is ") if old.startswith("is ") else new for old, new in pairwise(["", *phrases])]
    return listed(phrases if any(test.negated for test in tests) else shorter, "and")


def _kind(test: Literal) -> str:
    """What follows "no"."""
    match _phrase(test).split(" ", 2):
        case ["is", "a" | "an", noun]:
            return noun
        case ["is", *words] if words[0].startswith("“"):
            return " ".join(words)
    return f"word that {_phrase(test)}"


def _words(number: int) -> str:
    return "one word" if number == 1 else f"{number} words"
