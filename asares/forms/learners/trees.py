"""ID3 and C4.5 (Weka's J48), after Quinlan."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from asares.forms.learners.model import Examples, Guesses
from asares.forms.learners.splitting import PRUNING_MARGIN, Node, Splitter, verdict
from asares.forms.spaces import Rows


@dataclass(frozen=True)
class Tree:
    examples: Examples
    root: Node
    backs_off: bool  # a value without a branch takes its node's concept; else the form stays unclassified

    def guess(self, rows: Rows) -> Guesses:
        codes = self.examples.space.nominal.codes
        votes = np.zeros((len(rows), len(self.examples.concepts)))
        for place, row in enumerate(rows.tolist()):
            node = self.root
            while node.attribute is not None and (branch := node.branches.get(codes.item(row, node.attribute))):
                node = branch
            if self.backs_off or node.attribute is None:
                votes[place] = node.counts
        return Guesses.from_votes(votes)

    def describe(self) -> str:
        return "\n".join(self._lines(self.root, "")) or verdict(self.root.counts, self.examples)

    def _lines(self, node: Node, indent: str) -> Iterator[str]:
        if node.attribute is None:
            return
        attribute = self.examples.space.nominal.attributes[node.attribute]
        for value, branch in sorted(node.branches.items(), key=lambda item: bool(item[1].branches)):
            outcome = "" if branch.branches else f": {verdict(branch.counts, self.examples)}"
            yield indent + attribute.test(value) + outcome
            yield from self._lines(branch, indent + "| ")
        if self.backs_off and len(node.branches) < len(attribute.domain):
            yield f"{indent}any other {attribute.slot}: {self.examples.commonest(node.counts)}"


def id3(examples: Examples) -> Tree:
    splitter = Splitter(examples)
    return Tree(examples, _grow(splitter, splitter.by_gain), backs_off=False)


def c45(examples: Examples) -> Tree:
    splitter = Splitter(examples)
    root = _grow(splitter, splitter.by_gain_ratio)
    _collapse(root)
    return Tree(examples, _prune(root, splitter), backs_off=True)


def _grow(splitter: Splitter, choose: Callable[[Node], int | None]) -> Node:
    root = splitter.root()
    pending = [root]
    while pending:
        node = pending.pop()
        node.attribute = choose(node)
        if node.attribute is not None:
            node.branches = splitter.divide(node, node.attribute)
            pending += node.branches.values()
    return root


def _collapse(node: Node) -> int:
    """Remove the subtrees that make no fewer errors than a leaf, and count the errors that remain."""
    errors = sum(map(_collapse, node.branches.values())) if node.branches else node.errors
    if errors >= node.errors:
        node.make_leaf()
    return errors


def _prune(node: Node, splitter: Splitter) -> Node:
    """Bottom up, replace a subtree by a leaf or by its largest branch where that promises no more errors."""
    if not node.branches:
        return node
    node.branches = {value: _prune(branch, splitter) for value, branch in node.branches.items()}
    raised = _refilled(max(node.branches.values(), key=lambda branch: len(branch.members)), node, splitter)
    as_is, as_raised = (sum(leaf.estimated_errors for leaf in tree.leaves()) for tree in (node, raised))
    if node.estimated_errors <= min(as_is, as_raised) + PRUNING_MARGIN:
        node.make_leaf()
    elif as_raised <= as_is + PRUNING_MARGIN:
        return _prune(raised, splitter)
    return node


def _refilled(tree: Node, source: Node, splitter: Splitter) -> Node:
    """A copy of the tree that holds the forms of another node."""
    copy = Node(source.members, source.counts, tree.attribute)
    if tree.attribute is not None:
        for value, part in splitter.divide(source, tree.attribute).items():
            branch = tree.branches.get(value, part)
            unchanged = len(branch.members) == len(part.members)
            copy.branches[value] = branch if unchanged else _refilled(branch, part, splitter)
    return copy
