"""A clause as alternative sequences of tokens, which is all that CQL and spaCy's Matcher can say.

A clause leaves open the order of its words, and whether two of them are the same token. Each way to settle that is
one sequence. A limit on a distance that spans several gaps is unrolled into one sequence for each way to share it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice
from math import inf

from asares.language.clause import Clause, Literal, Variable
from asares.language.vocabulary import DEPENDENCY_LINKS
from asares.rules.exports.tokens import ANY, INITIAL, Choices, Inexpressible, Tokens, both, negation
from asares.rules.layout import excluded, is_a

_LINEAR = ("suc", "precedes", "within", "in_between", "none_between")
_MOST_TRIALS = 20_000

Ranks = Mapping[Variable, int]  # the place of each word's token among the tokens that the clause names
_Sizes = tuple[tuple[int, float], ...]  # the least and the most tokens in each gap


@dataclass(frozen=True)
class Step:
    """From ``least`` to ``most`` tokens that pass a test. ``argument`` is 0 or 1 on the relation's own two."""

    test: Choices
    least: int = 1
    most: float = 1
    argument: int | None = None


def sequences(clause: Clause, tokens: Tokens, most: int) -> list[list[Step]]:
    """Together they match exactly the clause's pairs. The clause is one that `explicit` returned."""
    for literal in clause.body:
        if literal.predicate in DEPENDENCY_LINKS:
            raise Inexpressible("it needs dependency links beyond one between the arguments")
        if len(literal.variables) > 1 and literal.predicate not in _LINEAR:
            raise Inexpressible(f"it uses {literal.predicate}")
    unrolling = _Unrolling(clause, tokens)
    found = list(islice(chain.from_iterable(map(unrolling.steps, unrolling.orders({}))), most + 1))
    if len(found) > most:
        raise Inexpressible(f"it would take more than {most} alternatives")
    return found


def word_tests(clause: Clause, tokens: Tokens) -> dict[Variable, Choices]:
    tests = dict.fromkeys(clause.variables, ANY) | dict.fromkeys(clause.arguments, tokens.argument)
    for literal in clause.body:
        if len(literal.variables) == 1:
            tests[literal.variables[0]] = both(tests[literal.variables[0]], tokens.test(literal))
    return tests


class _Unrolling:
    def __init__(self, clause: Clause, tokens: Tokens) -> None:
        self.clause, self.tokens = clause, tokens
        self.tests = word_tests(clause, tokens)
        self.links = [literal for literal in clause.body if len(literal.variables) > 1]
        self.neighbours = [link.variables for link in self.links if is_a(link, "suc")]
        self.trials = 0

    def orders(self, ranks: Ranks) -> Iterator[Ranks]:
        """Every way to place the remaining words, one token after another, that no literal rules out."""
        waiting = [word for word in self.tests if word not in ranks]
        if not waiting:
            yield ranks
            return
        rank = max(ranks.values(), default=-1) + 1
        due = {later for earlier, later in self.neighbours if ranks.get(earlier) == rank - 1 and later in waiting}
        free = [word for word in waiting if all(word != later for _, later in self.neighbours)]
        for size in range(0 if due else 1, len(free) + 1):
            for words in (due.union(chosen) for chosen in combinations(free, size)):
                self._count_trial()
                placed = {**ranks, **dict.fromkeys(sorted(words), rank)}
                is_possible = not words.issuperset(self.clause.arguments) and all(
                    _allows(link, placed) for link in self.links
                )
                if is_possible and both(*(self.tests[word] for word in words)):
                    yield from self.orders(placed)

    def steps(self, ranks: Ranks) -> Iterator[list[Step]]:
        count = max(ranks.values()) + 1
        # Even places are the named tokens, and odd places the gaps between them.
        tests = [ANY, *[negation(INITIAL)] * (2 * count - 2)]
        for word, rank in ranks.items():
            tests[2 * rank] = both(tests[2 * rank], self.tests[word])
        limits = []
        for link in self.links:
            start, end = sorted(ranks[word] for word in link.variables[:2])
            if link.predicate == "none_between":
                for place in range(2 * start + 1, 2 * end):
                    tests[place] = both(tests[place], negation(self.tokens.test(excluded(link))))
            elif link.predicate == "within" or (link.predicate == "suc" and ranks[link.variables[0]] < end):
                room = int(link.constants[0] if link.constants else 1) - (end - start)
                limits.append((range(start, end), room, link.negated))
        if not all(tests[::2]):
            return
        arguments = {ranks[word]: number for number, word in enumerate(self.clause.arguments)}
        limits.sort(key=lambda limit: len(limit[0]))
        for sizes in self._sizes(tuple((0, inf if test else 0) for test in tests[1::2]), limits):
            steps = [Step(test, argument=arguments.get(rank)) for rank, test in enumerate(tests[::2])]
            gaps = [Step(test, *size) for test, size in zip(tests[1::2], sizes, strict=True)]
            yield [step for pair in zip(steps, gaps, strict=False) for step in pair if step.most] + steps[-1:]

    def _sizes(self, sizes: _Sizes, limits: Sequence[tuple[range, int, bool]]) -> Iterator[_Sizes]:
        """Narrow the gaps until those of each limit hold at most so many tokens in all, or if negated, more."""
        if not limits:
            yield sizes
            return
        self._count_trial()
        span, room, negated = limits[0]
        least, most = (sum(sizes[gap][end] for gap in span) for end in (0, 1))
        if least > room or most <= room:
            yield from self._sizes(sizes, limits[1:]) if (least > room) == negated else ()
            return
        gap, *others = (gap for gap in span if sizes[gap][0] < sizes[gap][1])
        low, high = sizes[gap]
        last = int(min(high, low + room - least))  # the largest size that may still fit
        parts = ((size, size) for size in range(low, last + 1)) if others else [(low, last)]
        for part in chain(parts, [(last + 1, high)] * (last < high)):
            yield from self._sizes((*sizes[:gap], part, *sizes[gap + 1 :]), limits)

    def _count_trial(self) -> None:
        self.trials += 1
        if self.trials > _MOST_TRIALS:
            raise Inexpressible("its words can stand in too many orders")


def _allows(link: Literal, ranks: Ranks) -> bool:
    """Whether the order so far fits the link. A word that is not yet placed comes after all that are."""
    places = [ranks.get(word, inf) for word in link.variables]
    match link.predicate, places:
        case "suc", [earlier, later] if not link.negated:
            return later in (earlier + 1, inf) and (later < inf or earlier >= max(ranks.values()))
        case "precedes", [earlier, later] if min(places) < inf:
            return (earlier < later) != link.negated
        case "in_between", [one, other, middle] if middle < inf or max(one, other) < inf:
            return (min(one, other) < middle < max(one, other)) != link.negated
    return True
