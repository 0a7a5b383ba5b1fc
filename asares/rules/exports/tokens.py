"""What a rule asks of one token, in terms that query languages know: columns and lists of values."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import product

import polars as pl

from asares.corpus.columns import Corpus
from asares.language.attributes import LEAST_SHARE, WORDNET_POS, lexical, values_in
from asares.language.clause import Literal
from asares.learning.run import Run

MANY_VALUED = ("feature", "sem")


class Inexpressible(Exception):
    """The target has no exact way to say this. The message completes "rule 3 is left out, since"."""


@dataclass(frozen=True, order=True)
class Condition:
    """The token has one of the values in a column, or if negated, none of them."""

    column: str
    values: tuple[str, ...]
    negated: bool = False


# A token passes if it meets all the conditions of any one choice.
Choice = tuple[Condition, ...]
Choices = tuple[Choice, ...]
ANY: Choices = ((),)


def having(column: str, values: Iterable[str]) -> Choices:
    known = tuple(sorted(set(values) - {""}))
    return ((Condition(column, known),),) if known else ()


def either(*tests: Choices) -> Choices:
    choices = dict.fromkeys(choice for test in tests for choice in test)
    return tuple(choice for choice in choices if not any(set(other) < set(choice) for other in choices))


def both(*tests: Choices) -> Choices:
    def conjoined(one: Choices, other: Choices) -> Choices:
        return either(*(_simplified(left + right) for left, right in product(one, other)))

    return reduce(conjoined, tests, ANY)


def negation(test: Choices) -> Choices:
    return both(*(tuple((replace(each, negated=not each.negated),) for each in choice) for choice in test))


INITIAL = having("initial", ["yes"])


class Tokens:
    """Translates the one-token literals of a run. ``notes`` collects what the translations rely on."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.notes: dict[str, None] = {}
        self._known: dict[tuple[str, ...], Choices] = {}

    def test(self, literal: Literal) -> Choices:
        key = (literal.predicate, *map(str, literal.constants))
        if key not in self._known:
            self._known[key] = self._positive(*key)
        return negation(self._known[key]) if literal.negated else self._known[key]

    @cached_property
    def argument(self) -> Choices:
        """No word of the stop list is an argument."""
        return negation(having("lemma", self._words.filter("stop")["lemma"]))

    def _positive(self, name: str, *values: str) -> Choices:
        classes = self.run.relation.classes
        if name in classes:
            by_attribute = defaultdict(list)
            for attribute, value in classes[name].values:
                by_attribute[attribute].append(value)
            own = either(*(self._positive(attribute, *values) for attribute, values in by_attribute.items()))
            return both(own, self._positive(parent)) if (parent := classes[name].parent) else own
        if name == "initial":
            return INITIAL
        if name in LEAST_SHARE:
            return either(self._annotated(values) if name == "sem" else (), *self._listed(name, values))
        if name == "has_dependent" or not values:
            raise Inexpressible(f"{name} is no test of a token's own annotation")
        return having(name, values)

    def _annotated(self, values: tuple[str, ...]) -> Choices:
        """The classes that the corpus gives token by token."""
        names = {name for cell in self._words["sem"].unique() for name in cell.split(",") if name}
        under = [name for name in names if not set(values).isdisjoint(values_in("sem", name, self.run.lexicon))]
        return having("sem", [*values, *under]) if names else ()

    def _listed(self, name: str, values: tuple[str, ...]) -> list[Choices]:
        found = lexical(name, self._words.select("lemma", "upos").unique(), self.run.lexicon)
        if found.height:
            self.notes[
                "Classes from the lexicon are written as lists of this corpus's lemmas. For another corpus, "
                "apply the rules to it and export that run."
            ] = None
        members = found.filter(pl.col("value").is_in(values))
        tag_sets = ([tag for tag in WORDNET_POS if WORDNET_POS[tag] == pos] for pos in sorted({*WORDNET_POS.values()}))
        return [
            both(having("upos", tags), having("lemma", members.filter(pl.col("upos").is_in(tags))["lemma"]))
            for tags in tag_sets
        ]

    @cached_property
    def _words(self) -> pl.DataFrame:
        return pl.concat(self.run.corpus.map(_vocabulary)).unique()


def _vocabulary(corpus: Corpus, _: int) -> pl.DataFrame:
    return corpus.words.select("lemma", "upos", "sem", "stop").unique()


def _simplified(conditions: Choice) -> Choices:
    """One condition for each column that holds one value, and no choice at all if they contradict each other."""
    if any(replace(each, negated=not each.negated) in conditions for each in conditions):
        return ()
    kept = {each for each in conditions if each.column in MANY_VALUED}
    for column in {each.column for each in conditions}.difference(MANY_VALUED):
        wanted = [set(each.values) for each in conditions if each.column == column and not each.negated]
        unwanted = {value for each in conditions if each.column == column and each.negated for value in each.values}
        values = set.intersection(*wanted) - unwanted if wanted else unwanted
        if not values:
            return ()
        kept.add(Condition(column, tuple(sorted(values)), negated=not wanted))
    return (tuple(sorted(kept, key=lambda each: (each.column != "upos", each))),)
