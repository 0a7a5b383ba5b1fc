"""Examples and a hypothesis language as a problem for another ILP system.

Such systems search best without constants, so each value becomes a predicate: ``lemma(T, with)`` is ``lemma_with(T)``.
A token is an integer. Whatever is sparse is a table of ground facts, and the rest is arithmetic.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import polars as pl

from asares.corpus.columns import Indices, Mask
from asares.corpus.shards import Shards
from asares.errors import AsaresError
from asares.language.background import Background
from asares.language.clause import Literal, Variable
from asares.language.cover import Bindings
from asares.language.relation import Relation, Test
from asares.learning.induction import NONE
from asares.learning.run import Run
from asares.learning.task import locate
from asares.lexicon.lexicon import Lexicon

ARGUMENTS = ("+first", "+second")
_X, _Y = Variable("X"), Variable("Y")
_IN_BETWEEN = "in_between(A,B,T) :- Low is min(A,B) + 1, High is max(A,B) - 1, between(Low,High,T).\n"


@dataclass
class Predicate:
    """Each mode has a type for each argument, after + if it is given and - if it is found."""

    definition: str
    modes: dict[tuple[str, ...], None] = field(default_factory=dict)
    is_function: bool = True  # at most one answer for given inputs

    @property
    def arity(self) -> int:
        return len(next(iter(self.modes)))


class Problem:
    """``examples`` has the columns sentence, id1, id2 and label. Only their sentences become background knowledge."""

    def __init__(self, corpus: Shards, examples: pl.DataFrame, relation: Relation, lexicon: Lexicon | None) -> None:
        sentences, rows = np.unique(examples["sentence"].to_numpy(), return_inverse=True)
        self._background = Background(corpus.take(sentences), relation, lexicon)
        self._tokens = np.arange(len(self._background.corpus), dtype=np.int32)
        pairs = locate(self._background.corpus, rows.astype(np.int32), examples)
        self._examples = list(zip(pairs.first.tolist(), pairs.second.tolist(), examples["label"], strict=True))
        self.relation = relation
        self.heads = {label: identifier(label) for label in sorted(set(examples["label"]) - {NONE})}
        self.predicates: dict[str, Predicate] = {}
        self._helpers = ""
        self._add_arguments()
        self._add_neighbours()
        self._add_gap()
        if self._background.corpus.has("deprel") and relation.path_length:
            self._add_tree()
        for label, head in self.heads.items():
            if head in self.predicates or [*self.heads.values()].count(head) > 1:
                raise AsaresError(f"the label {label} would be {head}, which names another predicate. Rename it.")

    @classmethod
    def of(cls, run: Run) -> "Problem":
        if run.examples is None:
            raise AsaresError("this run has no examples. Export one that `asares learn` made, with any method but mi3.")
        return cls(run.corpus, run.examples, run.relation, run.lexicon)

    def atoms(self, positive: bool) -> list[str]:
        """The examples of one sign. An example of one label is a counter-example of the others."""
        return [
            f"{head}({first},{second})"
            for label, head in self.heads.items()
            for first, second, given in self._examples
            if (given == label) == positive
        ]

    @property
    def background(self) -> str:
        definitions = "".join(predicate.definition for predicate in self.predicates.values())
        return f":- set_prolog_flag(optimise, true).\n{definitions}{self._helpers}"

    @property
    def notes(self) -> tuple[str, ...]:
        lost = [name for name in ("nearest", "anchors") if getattr(self.relation, name)]
        return tuple(f"The setting `{name}` has no counterpart, and is left out." for name in lost)

    def _add_arguments(self) -> None:
        relation, either_way = self.relation, (ARGUMENTS, ARGUMENTS[::-1])
        self._add_tests("first", relation.first_tests)
        self._add_tests("second", relation.second_tests)
        if relation.order:
            self._add("precedes", "precedes(A,B) :- A < B.\n", either_way)
            self._add_link("suc", Literal("suc", (_X, _Y)), either_way)
        for distance in relation.distances:
            self._add(f"within_{distance}", f"within_{distance}(A,B) :- abs(A - B) =< {distance}.\n", [ARGUMENTS])
        for name, arity in relation.predicates.items():
            self._add_link(f"own_{name}", Literal(name, (_X, _Y)[:arity]), [mode[:arity] for mode in either_way])

    def _add_neighbours(self) -> None:
        """A type for each distance and side, so that no clause walks away and back."""
        reach = self.relation.neighbours
        for link, side in (("suc", "after"), ("pred", "before")) if reach else ():
            places = [f"{side}{step}" for step in range(1, reach + 1)]
            steps = [("first", places[0]), ("second", places[0]), *pairwise(places)]
            self._add_link(link, Literal(link, (_X, _Y)), [(f"+{start}", f"-{end}") for start, end in steps])
            self._add_link("initial", Literal("initial", (_X,)), [(argument,) for argument in ARGUMENTS])
            for place in places:
                self._add_tests(place, self.relation.neighbour_tests)

    def _add_gap(self) -> None:
        """One fact a token gives the next word of each kind, so that a gap of any length takes one look-up."""
        kinds = {name: mask for test in self.relation.none_between for name, mask in self._outcomes(test)}
        for place, name in enumerate(kinds):
            slots = ",".join("Next" if other == place else "_" for other in range(len(kinds)))
            rule = f"no_{name}_between(A,B) :- Low is min(A,B), next_words(Low,{slots}), Next >= max(A,B).\n"
            self._add(f"no_{name}_between", rule, [ARGUMENTS])
        if kinds:
            marked = (np.append(np.flatnonzero(mask), len(mask)) for mask in kinds.values())
            following = (tokens[np.searchsorted(tokens, self._tokens, side="right")] for tokens in marked)
            self._helpers = _facts("next_words", self._tokens, *following)
        if self.relation.between_tests:
            self._add("in_between", _IN_BETWEEN, [(*ARGUMENTS, "-between")], is_function=False)
            self._add_tests("between", self.relation.between_tests)

    def _add_tree(self) -> None:
        """Popper gives a predicate one direction, so each link also has its inverse."""
        relation = self.relation
        nodes = ["first", *(f"node{step}" for step in range(1, relation.path_length))]
        path = [(f"+{start}", f"-{end}") for start, end in pairwise(nodes)] + [(f"+{at}", "+second") for at in nodes]
        for role in filter(None, self._background.corpus.column("deprel").values.sort()):
            self._add_link(f"dep_{_spelt(role)}", Literal("dep", (_X, role, _Y)), path)
            self._add_link(f"head_{_spelt(role)}", Literal("dep", (_Y, role, _X)), path)
        around = [(argument, "-linked") for argument in ARGUMENTS]
        self._add_link("governs", Literal("governs", (_X, _Y)), [ARGUMENTS, ARGUMENTS[::-1], *around])
        self._add_link("governed_by", Literal("governs", (_Y, _X)), around)
        self._add_link("dominates", Literal("dominates", (_X, _Y)), [ARGUMENTS, ARGUMENTS[::-1]])
        self._add_tests("linked", relation.tree_tests)
        for node in nodes[1:]:
            self._add_tests(node, relation.path_tests)

    def _add_tests(self, place: str, tests: Iterable[Test]) -> None:
        for test in tests:
            for name, mask in self._outcomes(test):
                facts = "" if name in self.predicates else _facts(name, self._tokens[mask])
                self._add(name, facts, [(f"+{place}",)])

    def _outcomes(self, test: Test) -> Iterator[tuple[str, Mask]]:
        """The name and the tokens of each outcome of a test. One that is rarer than the support is of no use."""
        background, relation = self._background, self.relation
        least = max(1, relation.limits.support)
        if test.name == "class" or test.name in relation.classes:
            below = [name for name in relation.classes if test.among in (None, *relation.lineage(name))]
            for name in below if test.name == "class" else [test.name]:
                if background.holds(name).sum() >= least:
                    yield f"class_{name}", background.holds(name)
            return
        attribute, prefix = background.attribute(test.name), f"{test.among}_" if test.among else ""
        tokens = self._tokens[background.holds(test.among)] if test.among else self._tokens
        rows, values = attribute.values_of(tokens)
        for value in np.flatnonzero(np.bincount(values) >= least).tolist():
            mask = np.zeros(len(self._tokens), dtype=bool)
            mask[tokens[rows[values == value]]] = True
            yield f"{prefix}{test.name}_{_spelt(attribute.names[value])}", mask

    def _add_link(self, name: str, literal: Literal, modes: Iterable[tuple[str, ...]]) -> None:
        proofs = Bindings(self._tokens, {_X: self._tokens}).satisfying(self._background, literal)
        facts = _facts(name, *(proofs.tokens[variable] for variable in sorted(literal.variables)))
        self._add(name, facts, modes, is_function=bool(np.diff(proofs.rows).all()))

    def _add(self, name: str, definition: str, modes: Iterable[tuple[str, ...]], is_function: bool = True) -> None:
        if definition or name in self.predicates:
            predicate = self.predicates.setdefault(name, Predicate(definition, is_function=is_function))
            predicate.modes |= dict.fromkeys(modes)


def identifier(label: str) -> str:
    """A name that both Prolog and Popper's solver read without quotes."""
    return label if re.fullmatch(r"[a-z]\w*", label, re.ASCII) else f"label_{_spelt(label)}"


def _spelt(text: str) -> str:
    """Any sign but an ASCII letter or digit is given by its code: a comma is ``_2c_``."""
    return re.sub(r"[^A-Za-z0-9]", lambda sign: f"_{ord(sign[0]):x}_", text)


def _facts(name: str, *columns: Indices) -> str:
    arguments = pl.concat_str(map(pl.Series, map(str, range(len(columns))), columns), separator=",")
    return str(pl.select(pl.format(f"{name}({{}}).\n", arguments).str.join("")).item()) if len(columns[0]) else ""
