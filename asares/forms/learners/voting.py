"""NaiveBayes, HyperPipes and VFI: each value of each attribute casts a fixed vote for each concept."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from asares.forms.learners.model import Examples, Guesses
from asares.forms.spaces import Floats, Rows

_SHOWN = 5


@dataclass(frozen=True)
class Voting:
    examples: Examples
    votes: Floats  # value × concept
    prior: Floats | float = 0.0
    to_shares: Callable[[Floats], Floats] = np.asarray

    def guess(self, rows: Rows) -> Guesses:
        nominal = self.examples.space.nominal
        usual = self.votes[nominal.starts + nominal.usual]
        changes = np.vstack([self.votes - usual[nominal.attribute_of], np.zeros(self.votes.shape[1])])
        sums = self.prior + usual.sum(axis=0) + changes[nominal.unusual[rows]].sum(axis=1)
        return Guesses.from_votes(self.to_shares(sums.round(10)))

    def describe(self) -> str:
        """For each concept, the tests that vote for it most and that its forms pass most often."""
        examples, nominal = self.examples, self.examples.space.nominal
        counts = nominal.counts(examples.rows, examples.labels, len(examples.concepts))
        lead = (self.votes - self.votes.mean(axis=1, keepdims=True)) * counts
        lead[nominal.starts + nominal.usual] = -np.inf
        lines = []
        for concept, leads in zip(examples.concepts, lead.T, strict=True):
            best = [value for value in np.argsort(-leads, kind="stable")[:_SHOWN] if leads[value] > 0]
            tests = [nominal.attributes[a].test(v - nominal.starts[a]) for v in best for a in [nominal.attribute_of[v]]]
            lines.append(f"{concept}: {'; '.join(tests)}")
        return "\n".join(lines)


def naive_bayes(examples: Examples) -> Voting:
    """scikit-learn's CategoricalNB with a smoothed prior. Importing that alone takes longer than Weka's whole run."""
    nominal, totals = examples.space.nominal, examples.totals
    likelihoods = (_counts(examples) + 1) / (totals + nominal.sizes[nominal.attribute_of, None])
    return Voting(examples, np.log(likelihoods), np.log(totals + 1), lambda s: np.exp(s - s.max(axis=1, keepdims=True)))


def hyper_pipes(examples: Examples) -> Voting:
    """A concept scores one for each attribute whose value it has seen."""
    return Voting(examples, (_counts(examples) > 0).astype(float))


def feature_intervals(examples: Examples) -> Voting:
    """VFI: a value votes by its frequency in each concept, and more loudly when that leaves little doubt."""
    shares = (_counts(examples) + 1e-11) / (examples.totals + 1e-11) * (examples.totals > 0)
    shares /= shares.sum(axis=1, keepdims=True)
    entropies = -(shares * np.log2(np.maximum(shares, 1e-300))).sum(axis=1, keepdims=True)
    return Voting(examples, shares * np.maximum(1, np.maximum(entropies, 1e-12) ** -0.6))


def _counts(examples: Examples) -> Rows:
    return examples.space.nominal.counts(examples.rows, examples.labels, len(examples.concepts))
