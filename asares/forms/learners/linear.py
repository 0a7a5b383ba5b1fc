"""The default learner: for each concept, a ridge regression on the forms' vectors."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from asares.errors import AsaresError
from asares.forms.learners.model import Examples, Guesses
from asares.forms.spaces import Floats, Rows
from asares.forms.vectors import form_vectors

MAX_EXAMPLES = 6000  # it solves one equation for each
_RIDGE = 0.1  # against a form's similarity of 1 to itself
_SHOWN = 3


@dataclass(frozen=True)
class Linear:
    examples: Examples
    weights: Floats  # example × concept

    def guess(self, rows: Rows) -> Guesses:
        scores = self._scores(rows)
        return Guesses(scores.argmax(axis=1), scores.max(axis=1).clip(0, 1))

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


def linear(examples: Examples) -> Linear:
    if len(examples.rows) > MAX_EXAMPLES:
        raise AsaresError(
            f"the linear learner takes up to {MAX_EXAMPLES:,} labelled forms. Use fewer, or try --learner vfi."
        )
    similarities = form_vectors(examples.space).similarities(examples.rows, examples.rows)
    importance = examples.totals[examples.labels] ** -0.5  # small concepts count for more than their size
    similarities[np.diag_indices_from(similarities)] += _RIDGE * importance.mean() / importance
    factor = linalg.cho_factor(similarities.T, overwrite_a=True, check_finite=False)
    targets = np.eye(len(examples.concepts))[examples.labels]
    return Linear(examples, linalg.cho_solve(factor, targets, check_finite=False))
