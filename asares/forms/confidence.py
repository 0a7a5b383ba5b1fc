"""A model whose confidence is the chance of being right, in a table where most forms belong to no concept.

The learner is run again with some forms held out, then some verbs, then whole concepts, which stand for the concepts
that nobody has named. A logistic curve fitted to those trials turns the strength of a guess into a chance.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from asares.forms.folds import deal
from asares.forms.learners.model import Examples, Guesses, Learner, Model
from asares.forms.spaces import Floats, Rows
from asares.forms.table import NO_CONCEPT

_FOLDS = 4
_FOREIGN_ODDS = 3  # of a form of no known concept: the paper's experts kept 497 forms of 2,000
# Where trials are few, the curve stays near this one. It has a weight for each of `_signs`.
_PRIOR, _PULL = np.array([-5.0, 6.0, 3.0, 3.0]), 0.3
_SAME_VERB = 2


@dataclass(frozen=True)
class Calibrated:
    examples: Examples
    model: Model
    curve: Floats

    def judge(self, rows: Rows) -> tuple[list[str], Floats]:
        """Each form's likeliest concept, empty if the model has none, and the chance that it is right."""
        guesses = self.model.guess(rows)
        chances = _logistic(_signs(self.examples, rows, guesses) @ self.curve) * (guesses.labels >= 0)
        return [[*self.examples.concepts, ""][label] for label in guesses.labels.tolist()], chances


def calibrate(learner: Learner, examples: Examples) -> Calibrated:
    model = learner(examples)
    names_concept = np.array([*(concept != NO_CONCEPT for concept in examples.concepts), False])
    signs, right, weights = [np.zeros((0, len(_PRIOR)))], [np.zeros(0)], [np.zeros(0)]
    trials = deal(examples, _FOLDS), deal(examples, _FOLDS, by_verb=True), examples.labels % _FOLDS
    for folds, weight in zip(trials, (0.5, 0.5, _FOREIGN_ODDS), strict=True):
        for held_out in (folds == fold for fold in np.unique(folds) if (folds != fold).any()):
            kept, tested = examples.where(~held_out), examples.where(held_out)
            guesses = learner(kept).guess(tested.rows)
            at_stake = names_concept[guesses.labels]
            signs.append(_signs(kept, tested.rows, guesses)[at_stake])
            right.append((guesses.labels == tested.labels)[at_stake])
            # The excess of forms without a concept lies among the verbs that nobody has labelled.
            weights.append(np.where(signs[-1][:, _SAME_VERB] > 0, 0.5, weight))
    return Calibrated(examples, model, _fit(np.vstack(signs), np.concatenate(right), np.concatenate(weights)))


def _signs(examples: Examples, rows: Rows, guesses: Guesses) -> Floats:
    """For each guess: 1; its strength; the share of the verb's labelled forms that have the guessed concept; and
    whether one of those is a more general form."""
    forms, labelled = examples.space.forms, defaultdict(list)
    for row, label in zip(examples.rows.tolist(), examples.labels.tolist(), strict=True):
        labelled[forms[row].verb].append((forms[row], label))
    signs = []
    for row, guess, strength in zip(rows.tolist(), guesses.labels.tolist(), guesses.strengths, strict=True):
        same_verb = labelled[forms[row].verb]
        agreeing = [form for form, label in same_verb if label == guess]
        implied = any(form.generalises(forms[row]) for form in agreeing)
        signs.append((1, strength, len(agreeing) / max(1, len(same_verb)), implied))
    return np.array(signs, dtype=np.float64)


def _fit(signs: Floats, right: Floats, weights: Floats) -> Floats:
    """Logistic regression by Newton's method."""
    curve = np.zeros(len(_PRIOR))
    for _ in range(25):
        chances = _logistic(signs @ curve)
        curvature = signs.T * (weights * chances * (1 - chances)) @ signs + _PULL * np.eye(len(curve))
        curve += np.linalg.solve(curvature, signs.T @ (weights * (right - chances)) + _PULL * (_PRIOR - curve))
    return curve


def _logistic(values: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -values), dtype=np.float64)
