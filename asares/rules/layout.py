"""A clause laid out for reading: words in a line, paths through the tree, and what fits in neither."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from asares.language.clause import Clause, Literal, Variable
from asares.language.normal_form import conditions, implies
from asares.language.relation import Relation
from asares.language.vocabulary import DEPENDENCY_LINKS


@dataclass(frozen=True)
class Gap:
    """Tokens that may stand between two words of a line. ``ends`` are the words that it keeps in order."""

    ends: tuple[Variable, ...]
    least: int = 0
    most: int | None = None
    without: tuple[Literal, ...] = ()  # none_between literals


@dataclass
class Line:
    """Words from left to right. Two words with no gap are neighbours."""

    words: list[Variable]
    gaps: list[Gap | None] = field(default_factory=list)


@dataclass
class Branch:
    """A path through the tree. Link i joins words i and i + 1, in either direction."""

    words: list[Variable]
    links: list[Literal]


def essence(clause: Clause, relation: Relation) -> Clause:
    """The clause in the relation's variables, without what goes without saying, and with ``suc`` for ``pred``."""
    others = (Variable(f"_{number}") for number, _ in enumerate(clause.variables))
    clause = clause.renamed(dict(zip(clause.variables, (*relation.candidates.arguments, *others), strict=False)))
    given = conditions(clause, relation)
    body = [each for each in clause.body if not any(implies(condition, each, relation) for condition in given)]
    body = [_adjacency(each, body) for each in body if each.negated or each.predicate != "same_sentence"]
    neighbours = [each.arguments for each in body if is_a(each, "suc")]
    implied = [Literal("precedes", pair) for pair in neighbours]
    implied += [Literal("within", (*pair[::step], 1)) for pair in neighbours for step in (1, -1)]
    return replace(clause, body=tuple(each for each in dict.fromkeys(body) if each not in implied))


def chains(clause: Clause) -> list[list[Literal]]:
    """The body in groups that share no word but the arguments, so that each holds or fails on its own."""
    groups: list[list[Literal]] = []
    for literal in clause.body:
        own = set(literal.variables).difference(clause.arguments)
        joined = [group for group in groups if any(own.intersection(each.variables) for each in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(each for group in joined for each in group), literal])
    return groups


def is_a(literal: Literal, *predicates: str) -> bool:
    return literal.predicate in predicates and not literal.negated


def excluded(literal: Literal) -> Literal:
    """The test that a none_between literal rules out."""
    name, *values = literal.constants
    return Literal(str(name), (literal.variables[0], *values))


def ordered_words(line: Line, place: int, arguments: Sequence[Variable]) -> tuple[Variable, ...]:
    """What ``(any token)*`` keeps in order: as in the paper, the arguments, if they flank it with their neighbours."""
    start = max((at + 1 for at in range(place) if line.gaps[at]), default=0)
    end = min((at for at in range(place + 1, len(line.gaps)) if line.gaps[at]), default=len(line.gaps))
    left = [word for word in line.words[start : place + 1] if word in arguments]
    right = [word for word in line.words[place + 1 : end + 1] if word in arguments]
    flanked = left and right and left[-1] != right[0]
    return (left[-1], right[0]) if flanked else (line.words[place], line.words[place + 1])


class Layout:
    """Each literal of the clause's essence ends up in one of ``tests``, ``lines``, ``branches`` and ``rest``."""

    def __init__(self, clause: Clause, relation: Relation, is_test: Callable[[Literal], bool]) -> None:
        self.arguments = relation.candidates.arguments
        self._is_test = is_test
        self.rest = list(essence(clause, relation).body)
        self.tests: dict[Variable, list[Literal]] = defaultdict(list)
        for test in self._take(lambda each: len(each.variables) == 1 and is_test(each)):
            self.tests[test.variables[0]].append(test)
        self.lines: list[Line] = []
        for literal in self._take(lambda each: is_a(each, "suc")):
            self._add(literal.variables, None)
        self._put_middles_in_order()
        while order := self._take(lambda each: is_a(each, "precedes"), most=1):
            if not self._join_loosely(order[0].variables):
                self._add(order[0].variables, self._gap(order[0].variables))
        links = self._take(lambda each: is_a(each, *DEPENDENCY_LINKS))
        self.branches: list[Branch] = []
        while links:
            self.branches.append(self._branch(links))

    def is_exclusion(self, literal: Literal) -> bool:
        return is_a(literal, "none_between") and self._is_test(excluded(literal))

    def _take(self, wanted: Callable[[Literal], bool], most: int | None = None) -> list[Literal]:
        taken = [literal for literal in self.rest if wanted(literal)][:most]
        self.rest = [literal for literal in self.rest if literal not in taken]
        return taken

    def _add(self, ends: tuple[Variable, ...], gap: Gap | None) -> None:
        left = next((line for line in self.lines if line.words[-1] == ends[0]), Line([ends[0]]))
        right = next((line for line in self.lines if line.words[0] == ends[1] and line is not left), Line([ends[1]]))
        self._join(left, gap, right)

    def _join(self, left: Line, gap: Gap | None, right: Line) -> None:
        self.lines = [line for line in self.lines if line is not left and line is not right]
        self.lines.append(Line(left.words + right.words, [*left.gaps, gap, *right.gaps]))

    def _join_loosely(self, ends: tuple[Variable, ...]) -> bool:
        """Put the arguments in one line although neighbours face the gap."""
        left, right = (next((line for line in self.lines if word in line.words), Line([word])) for word in ends)
        trial = Line(left.words + right.words, [*left.gaps, Gap(ends), *right.gaps])
        faced = (left.words[-1], right.words[0]) != ends
        if fits := faced and left is not right and ordered_words(trial, len(left.gaps), self.arguments) == ends:
            self._join(left, Gap(ends), right)
        return fits

    def _put_middles_in_order(self) -> None:
        """A word between two ordered words joins their line if it bounds a gap."""
        for order in [each for each in self.rest if is_a(each, "precedes")]:
            first, last = order.variables
            bounds = {word for each in self.rest if is_a(each, "none_between") for word in each.variables}
            for between in [each for each in self.rest if is_a(each, "in_between")]:
                *ends, middle = between.variables
                if set(ends) == {first, last} and middle in bounds - {*self.arguments}:
                    steps = [Literal("precedes", (first, middle)), Literal("precedes", (middle, last))]
                    self.rest = [each for each in self.rest if each not in (order, between, *steps)] + steps

    def _gap(self, ends: tuple[Variable, ...]) -> Gap:
        spanning = [each for each in self.rest if each.variables in (ends, ends[::-1])]
        limits = [each for each in spanning if each.predicate == "within"]
        least = max((int(each.constants[0]) for each in limits if each.negated), default=0)
        most = min((int(each.constants[0]) - 1 for each in limits if not each.negated), default=None)
        if most is not None and most < least:  # no gap is of that size
            limits, least, most = [], 0, None
        without = [each for each in spanning if self.is_exclusion(each)]
        self._take(lambda each: each in limits + without)
        return Gap(ends, least, most, tuple(without))

    def _branch(self, links: list[Literal]) -> Branch:
        """Take a path that runs on until it meets an argument, with most of its links pointing forwards."""
        words, path = list(links[0].variables), [links.pop(0)]
        for _ in ("one end", "the other"):
            while words[-1] not in self.arguments and (onward := [x for x in links if words[-1] in x.variables]):
                links.remove(link := onward[0])
                path.append(link)
                words.append(link.variables[link.variables[0] == words[-1]])
            words.reverse()
            path.reverse()
        forwards = sum(link.variables[0] == word for link, word in zip(path, words, strict=False))
        return Branch(words, path) if 2 * forwards >= len(path) else Branch(words[::-1], path[::-1])


def _adjacency(literal: Literal, body: list[Literal]) -> Literal:
    pair = literal.arguments
    if literal.predicate == "pred":
        return Literal("suc", pair[::-1], literal.negated)
    if is_a(literal, "precedes") and any(Literal("within", (*pair[::step], 1)) in body for step in (1, -1)):
        return Literal("suc", pair)
    return literal
