"""DecisionStump, and PART after Frank and Witten: ordered rules, of which the first that fits decides."""

from dataclasses import dataclass

import numpy as np

from asares.forms.learners.model import Examples, Guesses
from asares.forms.learners.splitting import LEAST_BRANCH, PRUNING_MARGIN, Node, Splitter, verdict
from asares.forms.spaces import Rows

Test = tuple[int, int]  # attribute, value


@dataclass(frozen=True)
class RuleList:
    examples: Examples
    rules: list[tuple[list[Test], Rows]]  # the tests, and the count of each concept among the forms that pass them

    def guess(self, rows: Rows) -> Guesses:
        codes = self.examples.space.nominal.codes
        votes = np.zeros((len(rows), len(self.examples.concepts)))
        for tests, counts in reversed(self.rules):
            passing = np.arange(len(rows))
            for attribute, value in reversed(tests):
                passing = passing[codes[rows[passing], attribute] == value]
            votes[passing] = counts
        return Guesses.from_votes(votes)

    def describe(self) -> str:
        attributes = self.examples.space.nominal.attributes
        return "\n".join(
            f"{' and '.join(attributes[a].test(v) for a, v in tests) or 'otherwise'}: {verdict(counts, self.examples)}"
            for tests, counts in self.rules
        )


def decision_stump(examples: Examples) -> RuleList:
    """The one value whose test leaves the least entropy."""
    nominal, splitter, totals = examples.space.nominal, Splitter(examples), examples.totals
    counts = nominal.counts(examples.rows, examples.labels, len(totals))
    value = int((splitter.information(counts) + splitter.information(totals - counts)).round(8).argmin())
    attribute = int(nominal.attribute_of[value])
    if counts[value].sum() in (0, totals.sum()):
        return RuleList(examples, [([], totals)])
    test = attribute, value - int(nominal.starts[attribute])
    return RuleList(examples, [([test], counts[value]), ([], totals - counts[value])])


def part(examples: Examples) -> RuleList:
    """Grow a partial C4.5 tree, keep its largest leaf as a rule, and start again on the forms that are left."""
    splitter = Splitter(examples)
    rules, remaining = [], splitter.root()
    while len(remaining.members):
        _grow_partly(remaining, splitter)
        tests, leaf = _largest_leaf(remaining)
        rules.append((tests, leaf.counts))
        remaining = splitter.node(np.setdiff1d(remaining.members, leaf.members, assume_unique=True))
    return RuleList(examples, rules)


def _grow_partly(node: Node, splitter: Splitter) -> None:
    """Expand the branches from the lowest entropy up, until one stays a subtree after pruning."""
    node.attribute = splitter.by_gain_ratio(node)
    if node.attribute is None:
        return
    branches = splitter.divide(node, node.attribute)
    counts = np.array([branch.counts for branch in branches.values()])
    sizes, values = counts.sum(axis=1), list(branches)
    for place in np.lexsort(((splitter.information(counts) / sizes).round(6), sizes < LEAST_BRANCH)):
        branch = node.branches[values[place]] = branches[values[place]]
        _grow_partly(branch, splitter)
        if branch.branches:
            return
    if node.estimated_errors <= sum(branch.estimated_errors for branch in branches.values()) + PRUNING_MARGIN:
        node.make_leaf()


def _largest_leaf(node: Node) -> tuple[list[Test], Node]:
    if node.attribute is None:
        return [], node
    below = [(value, *_largest_leaf(branch)) for value, branch in sorted(node.branches.items())]
    value, tests, leaf = max(below, key=lambda found: len(found[2].members))
    return [(node.attribute, value), *tests], leaf
