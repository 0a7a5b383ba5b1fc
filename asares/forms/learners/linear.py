"""The default learner: a ridge regression for each concept on the forms' vectors, with a calibrated confidence.

Regression has one advantage here: what it would have answered without any group of its examples follows from one
matrix inverse. So the confidence is learned from forms whose verb, or whose whole concept, was left out.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, special

from asares.forms.learners.model import Examples, Guesses
from asares.forms.spaces import Floats, Rows
from asares.forms.vectors import form_vectors

_RIDGE = 0.3  # against a form's similarity of 1 to itself
_FOREIGN_ODDS = 3  # of a form of no known concept; the paper's experts kept 497 forms of 2,000
_SHOWN = 3


@dataclass(frozen=True)
class Linear:
    examples: Examples
    factor: Floats  # Cholesky's, of the regularised similarities
    weights: Floats  # example × concept

    def guess(self, rows: Rows) -> Guesses:
        scores = self._scores(rows)
        intercept, slope = self._calibration
        return Guesses(scores.argmax(axis=1), special.expit(intercept + slope * scores.max(axis=1)))

    def describe(self) -> str:
        """For each concept, its most typical forms."""
        examples, scores = self.examples, self._scores(self.examples.rows)
        lines = []
        for label, concept in enumerate(examples.concepts):
            typical = [examples.rows[i] for i in np.argsort(-scores[:, label]) if examples.labels[i] == label][:_SHOWN]
            lines.append(f"{concept}: {'; '.join(str(examples.space.forms[row]) for row in typical)}")
        return "\n".join(lines)

    def _scores(self, rows: Rows) -> Floats:
        scores = form_vectors(self.examples.space).weighted_similarities(rows, self.examples.rows, self.weights)
        return np.where(self.examples.totals > 0, scores, -np.inf)

    @cached_property
    def _calibration(self) -> Floats:
        """The logistic curve from a form's best score to the chance that its best concept is right."""
        labels, count = self.examples.labels, len(self.examples.labels)
        inverse = linalg.lapack.dpotri(self.factor)[0]
        targets = np.eye(len(self.examples.concepts))[labels]

        def without_own(groups: Rows) -> Floats:
            scores = targets.copy()
            for group in np.unique(groups):
                members = np.flatnonzero(groups == group)
                block = np.triu(inverse[np.ix_(members, members)])
                scores[members] -= np.linalg.solve(block + np.triu(block, 1).T, self.weights[members])
            return scores

        new_form = targets - self.weights / inverse.diagonal()[:, None]
        new_verb = without_own(form_vectors(self.examples.space).verb_of[self.examples.rows])
        known, foreign = np.vstack([new_form, new_verb]), without_own(labels)
        # Two made-up forms, a wrong one at score 0 and a right one at 1, keep the curve sane for a handful of labels.
        return _fit_logistic(
            np.concatenate([known.max(axis=1), foreign.max(axis=1), [0, 1]]),
            np.concatenate([known.argmax(axis=1) == np.tile(labels, 2), np.zeros(count), [0, 1]]),
            np.concatenate([np.full(2 * count, 0.5), np.full(count, _FOREIGN_ODDS), [1, 1]]),
        )


def linear(examples: Examples) -> Linear:
    similarities = form_vectors(examples.space).similarities(examples.rows, examples.rows)
    importance = examples.totals[examples.labels] ** -0.5  # small concepts count for more than their size
    similarities[np.diag_indices_from(similarities)] += _RIDGE * importance.mean() / importance
    factor = linalg.cholesky(similarities, overwrite_a=True, check_finite=False)
    targets = np.eye(len(examples.concepts))[examples.labels]
    return Linear(examples, factor, linalg.cho_solve((factor, False), targets, check_finite=False))


def _fit_logistic(scores: Floats, right: Floats, weights: Floats) -> Floats:
    """Intercept and slope by Newton's method, drawn slightly towards a curve that crosses one half at score 0.5."""
    inputs, prior, pull = np.column_stack([np.ones_like(scores), scores]), np.array([-5.0, 10.0]), 0.05
    line = np.zeros(2)
    for _ in range(25):
        chances = special.expit(inputs @ line)
        curvature = inputs.T * (weights * chances * (1 - chances)) @ inputs + pull * np.eye(2)
        line += np.linalg.solve(curvature, inputs.T @ (weights * (right - chances)) + pull * (prior - line))
    return line
