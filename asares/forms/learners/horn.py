"""Horn clauses over forms, found by the Prolog search that also learns relations. prolog/forms.pl defines them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asares.forms.form import ABSENT, ANY, OBJECT, SUBJECT, VERB
from asares.forms.learners.model import Examples, Guesses
from asares.forms.spaces import Rows
from asares.language.relation import Limits
from asares.learning.search import learn_rules, pack
from asares.prolog.terms import quote
from asares.resources import bundled


@dataclass(frozen=True)
class FormClause:
    label: int
    body: tuple[str, ...]
    holds: NDArray[np.bool_]  # for each form of the space


@dataclass(frozen=True)
class HornClauses:
    examples: Examples
    clauses: list[FormClause]  # the last has no body

    def guess(self, rows: Rows) -> Guesses:
        deciding = self._deciding(rows)
        right, covered = self._figures()
        labels = np.array([clause.label for clause in self.clauses])
        return Guesses(labels[deciding], (right / (covered + 1))[deciding])

    def describe(self) -> str:
        texts = []
        for clause, right, covered in zip(self.clauses, *self._figures(), strict=True):
            concept = quote(self.examples.concepts[clause.label])
            body = ",\n    ".join(clause.body)
            text = f"suggests(F, {concept}) :-\n    {body}." if body else f"suggests(_, {concept})."
            texts.append(f"% right for {right} of {covered} labelled forms\n{text}")
        return "\n\n".join(texts)

    def program(self) -> str:
        """A Prolog file that needs no other: the background, the clauses, and the facts about every form."""
        space = self.examples.space
        facts = [f"written({row}, {quote(str(form))})." for row, form in enumerate(space.forms)]
        facts += [f"verb({row}, {quote(form.verb)})." for row, form in enumerate(space.forms)]
        facts += [
            f"argument({row}, {quote(slot)}, {quote(value)})."
            for row, form in enumerate(space.forms)
            for slot, value in form.arguments
        ]
        facts += [f"under({row}, {quote(slot)}, {quote(sense)})." for row, slot, sense in space.senses.rows()]
        return "\n".join([bundled("prolog", "forms.pl").read_text(encoding="utf-8"), self.describe(), "", *facts, ""])

    def _deciding(self, rows: Rows) -> Rows:
        deciding: Rows = np.array([clause.holds[rows] for clause in self.clauses]).argmax(axis=0)
        return deciding

    def _figures(self) -> tuple[Rows, Rows]:
        """How many labelled forms each clause decides rightly, and how many in all."""
        deciding, count = self._deciding(self.examples.rows), len(self.clauses)
        right = np.array([clause.label for clause in self.clauses])[deciding] == self.examples.labels
        return np.bincount(deciding[right], minlength=count), np.bincount(deciding, minlength=count)


def horn_clauses(examples: Examples) -> HornClauses:
    literals, holds = _literals(examples)
    # A verb with many forms is still one verb: a clause earns its place by covering several.
    verbs = examples.space.nominal.codes[examples.rows, 0]
    weights = 1 / np.bincount(verbs)[verbs]
    limits = Limits(length=3, noise=0.5, support=1, smoothing=1, seeds=5)
    found = learn_rules(pack(holds[:, examples.rows]), examples.labels.astype(np.int32), limits, weights)
    clauses = [
        FormClause(
            rule.label, tuple(literals[f] for f in rule.features), np.logical_and.reduce(holds[[*rule.features]])
        )
        for rule in found
    ]
    uncovered = np.ones(len(examples.rows), dtype=bool)
    for clause in clauses:
        uncovered &= ~clause.holds[examples.rows]
    if not clauses or clauses[-1].body:
        rest = examples.where(uncovered) if uncovered.any() else examples
        clauses.append(FormClause(int(rest.totals.argmax()), (), np.ones(holds.shape[1], dtype=bool)))
    return HornClauses(examples, clauses)


def _literals(examples: Examples) -> tuple[list[str], NDArray[np.bool_]]:
    """Each literal with the forms that it holds for. The widest go first, as the search prefers the earlier."""
    tests: list[tuple[str, NDArray[np.bool_]]] = []
    nominal = examples.space.nominal
    for attribute, codes, usual in zip(nominal.attributes, nominal.codes.T, nominal.usual, strict=True):
        slot = quote(attribute.slot)
        if attribute.sense:
            tests.append((f"under(F, {slot}, {quote(attribute.sense)})", codes == 1))
        elif attribute.slot == VERB:
            tests += [(f"verb(F, {quote(verb)})", codes == code) for code, verb in enumerate(attribute.domain)]
        else:
            filled = (codes != usual) | (attribute.domain[usual] != ABSENT)
            tests.append((f"has(F, {slot})", filled))
            if attribute.slot in (SUBJECT, OBJECT):  # that some preposition is absent is an accident
                tests.append((f"\\+ has(F, {slot})", ~filled))
            for code in np.unique(codes[examples.rows][filled[examples.rows]]):
                if attribute.domain[code] != ANY:
                    tests.append((f"argument(F, {slot}, {quote(attribute.domain[code])})", codes == code))
    tests.sort(key=lambda test: -int(test[1].sum()))
    return [literal for literal, _ in tests], np.array([holds for _, holds in tests])
