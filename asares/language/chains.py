"""Every chain of literals that a relation allows, with the examples for which it holds.

A chain hangs from the head's variables, as ``suc(V,C), colon(C)`` does. Chains share no other variable, so a
clause covers the intersection of what its chains cover, and the search needs nothing but these sets.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from asares.corpus.columns import Indices, numbered
from asares.language.background import Background
from asares.language.clause import Clause, Literal, Variable, linked
from asares.language.cover import Bindings, Candidates
from asares.language.normal_form import normal_form
from asares.language.relation import Relation, Test

Chain = tuple[Literal, ...]
_WORD = Variable("_word")


@dataclass(frozen=True)
class Chains:
    """Row i of ``covers`` has one bit for each example, lowest first, set where ``literals[i]()`` holds."""

    covers: NDArray[np.uint8]
    literals: Sequence[Callable[[], Chain]]
    relation: Relation

    @property
    def anchors(self) -> list[int] | None:
        """The chains of which each clause must hold one, if the relation asks for that."""
        if not self.relation.anchors:
            return None
        arguments = set(self.relation.candidates.arguments)
        ties = ([each for each in chain() if each.predicate in self.relation.anchors] for chain in self.literals)
        return [number for number, tie in enumerate(ties) if arguments <= linked(tie, [min(arguments)])]

    def clause(self, label: str, numbers: Iterable[int]) -> Clause:
        arguments, body = self.relation.candidates.arguments, []
        for number in numbers:
            chain = self.literals[number]()
            own = {variable for literal in chain for variable in literal.variables} - set(arguments)
            names = {variable: Variable(f"{variable.name}{number}") for variable in own}
            body += [literal.renamed(names) for literal in chain]
        return normal_form(Clause(label, arguments, tuple(body)), self.relation)


@dataclass(frozen=True)
class _Family:
    """Chains that differ by a key: chain ``keys[i]`` holds for example ``rows[i]``, or if negated, fails for it."""

    rows: Indices
    keys: Indices
    literals: Callable[[int], Chain]
    negated: bool = False


def find_chains(background: Background, examples: Candidates, gains: NDArray[np.float64]) -> Chains:
    """The chains that can reach the relation's support. ``gains`` is each positive's weight, and 0 for a negative."""
    covers, literals = [np.zeros((0, (len(examples) + 7) // 8), dtype=np.uint8)], []
    support = background.relation.limits.support - 1e-9
    for family in _Enumeration(background, examples).families():
        reach = np.bincount(family.keys, None if family.negated else gains[family.rows])
        keys = np.flatnonzero(reach >= support)
        places = np.full(len(reach), len(keys))  # one spare row takes the keys that are left out
        places[keys] = np.arange(len(keys))
        holds = np.zeros((len(keys) + 1, len(examples)), dtype=bool)
        holds[places[family.keys], family.rows] = True
        covers.append(np.packbits(~holds[:-1] if family.negated else holds[:-1], axis=1, bitorder="little"))
        literals += [partial(family.literals, key) for key in keys.tolist()]
    return Chains(np.concatenate(covers), literals, background.relation)


class _Enumeration:
    """Families come plainest first, since the search keeps the first of two chains that cover the same."""

    def __init__(self, background: Background, examples: Candidates) -> None:
        self.background, self.relation = background, background.relation
        self.arguments = self.first, self.second = background.relation.candidates.arguments
        self.start = Bindings.of(self.arguments, examples)

    def families(self) -> Iterator[_Family]:
        relation, between = self.relation, Literal("in_between", (*self.arguments, _WORD))
        parsed = self.background.corpus.has("deprel") and relation.path_length > 0
        for chain in self._links(parsed):
            yield _Family(rows := self._proofs(*chain).rows, np.zeros_like(rows), _always(*chain))
        yield from self._tests((), self.first, relation.first_tests)
        yield from self._tests((), self.second, relation.second_tests)
        if parsed:
            yield from self._paths()
        for steps in self._neighbours():
            yield from self._tests(steps, _WORD, relation.neighbour_tests)
        for family in self._tests((between,), _WORD, relation.none_between):
            yield _Family(family.rows, family.keys, partial(self._none_between, family), negated=True)
        yield from self._tests((between,), _WORD, relation.between_tests)
        for test, order in product(relation.nearest, (self.arguments, self.arguments[::-1])):
            last = Literal("none_between", (_WORD, order[1], test.among or test.name))
            yield from self._tests((Literal("precedes", order), between, last), _WORD, [test])
        for argument in self.arguments if parsed else ():
            for link in ((_WORD, argument), (argument, _WORD)):
                yield from self._tests((Literal("governs", link),), _WORD, relation.tree_tests)

    def _links(self, parsed: bool) -> Iterator[Chain]:
        """The chains that bring in no variable."""
        relation = self.relation
        for order in (self.arguments, self.arguments[::-1]):
            names = ["precedes", "suc"] * relation.order + ["governs", "dominates"] * parsed
            yield from ((Literal(name, order),) for name in names)
            yield from ((Literal(name, order[:arity]),) for name, arity in relation.predicates.items())
            yield from [(Literal("initial", order[:1]),)] * (relation.neighbours > 0)
            # A distance comes with an order where it can, so that the rule reads from left to right.
            ahead = (Literal("precedes", order),) * relation.order
            yield from ((*ahead, Literal("within", (*self.arguments, distance))) for distance in relation.distances)

    def _neighbours(self) -> Iterator[Chain]:
        for reach in range(1, self.relation.neighbours + 1):
            for argument in self.arguments:
                words = [argument, *(Variable(f"_step{step}_") for step in range(1, reach)), _WORD]
                for direction in ("suc", "pred"):
                    yield tuple(Literal(direction, link) for link in pairwise(words))

    def _paths(self) -> Iterator[_Family]:
        """Each labelled way through the tree from one argument to the other, bare and with a test on the way."""
        roles = self.background.corpus.column("deprel")
        for length in range(1, self.relation.path_length + 1):
            nodes = [self.first, *(Variable(f"_node{step}_") for step in range(1, length)), self.second]
            for climb in range(length + 1):
                # Both arguments climb to a common ancestor, so each link is a look-up.
                links = [link[::-1] for link in pairwise(nodes[: climb + 1])] + [*pairwise(nodes[climb:])][::-1]
                proofs = self._proofs(*(Literal("governs", link) for link in links))
                paths, keys = _numbered(*(roles.codes[proofs.tokens[dependent]] for _, dependent in links))
                # A path that mostly doubles back on itself is a shorter one in disguise.
                plain = np.diff(np.sort([proofs.tokens[node] for node in nodes], axis=0), axis=0).all(axis=0)
                kept = np.flatnonzero((2 * np.bincount(keys, plain) > np.bincount(keys))[keys]).astype(np.int32)
                family = _Family(proofs.rows[kept], keys[kept], partial(self._path, links, paths))
                yield family
                for node in nodes[1:-1]:
                    for test in self.relation.path_tests:
                        yield self._tested(family, node, proofs.tokens[node][kept], test)

    def _path(self, links: list[tuple[Variable, Variable]], paths: Indices, key: int) -> Chain:
        roles = self.background.corpus.column("deprel").values.gather(paths[key])
        return tuple(Literal("dep", (head, role, below)) for (head, below), role in zip(links, roles, strict=True))

    def _none_between(self, family: _Family, key: int) -> Chain:
        test = family.literals(key)[-1]
        return (Literal("none_between", (*self.arguments, test.predicate, *test.constants)),)

    def _proofs(self, *literals: Literal) -> Bindings:
        return reduce(lambda proofs, literal: proofs.satisfying(self.background, literal), literals, self.start)

    def _tests(self, steps: Chain, variable: Variable, tests: Iterable[Test]) -> Iterator[_Family]:
        proofs = self._proofs(*steps)
        reached = _Family(proofs.rows, np.zeros_like(proofs.rows), _always(*steps))
        return (self._tested(reached, variable, proofs.tokens[variable], test) for test in tests)

    def _tested(self, family: _Family, variable: Variable, tokens: Indices, test: Test) -> _Family:
        """The family's chains, each followed by each outcome of a test on one of its variables."""
        places, values, outcome = self._outcomes(tokens, test)
        combinations, keys = _numbered(family.keys[places], values)

        def literals(key: int) -> Chain:
            chain, value = combinations[key].tolist()
            predicate, *constants = outcome(value)
            return (*family.literals(chain), Literal(predicate, (variable, *constants)))

        return _Family(family.rows[places], keys, literals)

    def _outcomes(self, tokens: Indices, test: Test) -> tuple[Indices, Indices, Callable[[int], tuple[str, ...]]]:
        """Each outcome of the test on each token: the token's place, a number, and what the number stands for."""
        background, classes = self.background, self.relation.classes
        if test.name == "class" or test.name in classes:
            top = test.among if test.name == "class" else test.name
            names = [name for name in classes if top in (None, *self.relation.lineage(name))]
            names = names if test.name == "class" else [test.name]
            values, places = np.array(np.nonzero([background.holds(name)[tokens] for name in names]), np.int32)
            return places, values, lambda value: (names[value],)
        attribute = background.attribute(test.name)
        places, values = attribute.values_of(tokens)
        if test.among:  # a value counts when most of its tokens here are of the class, and then for all of them
            members = np.bincount(values, background.holds(test.among)[tokens[places]])
            kept = (2 * members > np.bincount(values))[values]
            places, values = places[kept], values[kept]
        return places, values, lambda value: (test.name, attribute.names[value])


def _always(*literals: Literal) -> Callable[[int], Chain]:
    return lambda _: literals


def _numbered(*columns: Indices) -> tuple[Indices, Indices]:
    """The distinct rows, and the place of each row among them."""
    examples, keys = numbered(*columns)
    return np.column_stack([column[examples] for column in columns]), keys
