"""Dealing labelled forms into folds."""

import numpy as np

from asares.forms.learners.model import Examples
from asares.forms.spaces import Rows


def deal(examples: Examples, count: int, by_verb: bool = False, seed: int = 0) -> Rows:
    """A fold for each example, with each concept spread evenly. ``by_verb`` keeps a verb's forms together."""
    groups = examples.verbs if by_verb else np.arange(len(examples.rows))
    contents = np.zeros((groups.max() + 1, len(examples.concepts)), dtype=np.intp)
    np.add.at(contents, (groups, examples.labels), 1)
    shuffled = np.random.default_rng(seed).permutation(len(contents))
    held = np.zeros((count, len(examples.concepts)), dtype=np.intp)
    fold_of = np.zeros(len(contents), dtype=np.intp)
    for group in shuffled[np.argsort(-contents[shuffled].sum(axis=1), kind="stable")]:
        fold_of[group] = np.lexsort((held.sum(axis=1), held @ contents[group]))[0]
        held[fold_of[group]] += contents[group]
    return fold_of[groups]
