"""The way from arrays to the Prolog search and back. tests/prolog checks the search itself."""

from dataclasses import replace

import numpy as np
import pytest

from asares.language.relation import Limits
from asares.language.relation_file import SCORES
from asares.learning.search import COUNTER_EXAMPLE, learn_rules, pack

LIMITS = Limits(length=3, noise=0, support=3, score="laplace", smoothing=0.5, penalty=0, beam=10)
# More examples than one numeral of the goal holds, and not a whole number of bytes.
FEATURES = np.random.default_rng(0).random((12, 1203)) < 0.5
LABELS = np.select([FEATURES[2] & FEATURES[5], ~FEATURES[2] & FEATURES[7]], [0, 1], COUNTER_EXAMPLE).astype(np.int32)
FIRST_LABEL = np.where(LABELS == 0, 0, COUNTER_EXAMPLE).astype(np.int32)


@pytest.mark.parametrize("score", SCORES)
def test_a_planted_conjunction_is_found_with_its_figures(score):
    [rule] = learn_rules(pack(FEATURES), FIRST_LABEL, replace(LIMITS, score=score))
    assert (rule.label, rule.features, rule.positives, rule.negatives) == (0, (2, 5), (LABELS == 0).sum(), 0)
    assert 0.9 < rule.confidence <= 1


def test_each_label_gets_its_rules():
    rules = learn_rules(pack(np.vstack([FEATURES, ~FEATURES[2]])), LABELS, LIMITS)
    assert {(rule.label, rule.features) for rule in rules} == {(0, (2, 5)), (1, (7, 12))}


def test_of_two_equal_features_the_earlier_is_used_unless_the_later_is_an_anchor():
    twice = pack(np.vstack([FEATURES, FEATURES[5]]))
    assert [rule.features for rule in learn_rules(twice, FIRST_LABEL, LIMITS)] == [(2, 5)]
    assert [rule.features for rule in learn_rules(twice, FIRST_LABEL, LIMITS, anchors=[12])] == [(2, 12)]


def test_no_anchor_or_no_feature_gives_no_rule():
    assert learn_rules(pack(FEATURES), FIRST_LABEL, LIMITS, anchors=[]) == []
    assert learn_rules(pack(FEATURES[:0]), FIRST_LABEL, LIMITS) == []


def test_weights_decide_whether_counter_examples_are_noise():
    labels = np.repeat(np.int32([0, COUNTER_EXAMPLE, COUNTER_EXAMPLE]), 10)
    features, limits = pack(np.arange(30)[None] < 20), replace(LIMITS, noise=0.3)
    assert learn_rules(features, labels, limits) == []
    [rule] = learn_rules(features, labels, limits, np.repeat([1, 0.2, 1], 10))
    assert rule.positives == pytest.approx(5 * rule.negatives, rel=0.01)
