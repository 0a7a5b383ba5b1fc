from statistics import fmean

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asares.errors import AsaresError
from asares.evaluation.gold import judge_by_known
from asares.evaluation.intervals import intervals, ratio_intervals
from asares.evaluation.labels import macro_f1, score_labels
from asares.evaluation.ranking import curve_points, score_accepted, score_ranking
from asares.evaluation.scores import Scores


def frames(rows):
    """A ranking and a gold from (noun, score, label) rows. A row with no score is not ranked."""
    table = pl.DataFrame(rows, schema={"arg1": pl.String, "score": pl.Float64, "label": pl.Int8}, orient="row")
    table = table.with_columns(arg2=pl.int_range(pl.len()).cast(pl.String))
    return table.drop("label").drop_nulls(), table.drop("score")


ROWS = [("saw", 3, 1), ("saw", 2, 0), ("saw", 2, 1), ("saw", None, 0), ("nail", 1, 0), ("nail", None, 1)]


def test_a_worked_example():
    pairs, gold = frames(ROWS)
    assert curve_points(pairs, gold).drop("score").rows() == [(1, 1 / 3), (2 / 3, 2 / 3), (1 / 2, 2 / 3), (1 / 2, 1)]
    scores = score_ranking(pairs, gold)
    assert scores.f == pytest.approx(2 / 3)
    assert scores.map == pytest.approx(((1 + 2 / 3) / 2 + 1 / 2) / 2)
    assert score_accepted(pairs.with_columns(accepted=pl.col("score") > 2), gold) == Scores(1, 1 / 3, 0.5)
    assert score_accepted(pairs.with_columns(accepted=0), gold) == Scores(0, 0, 0)


row = st.tuples(st.sampled_from("abc"), st.none() | st.integers(-2, 2), st.integers(0, 1))


@given(st.lists(row, min_size=1, max_size=25).filter(lambda rows: any(label for *_, label in rows)))
def test_scores_equal_their_definitions(rows):
    ranked = [(noun, -9 if score is None else score, label) for noun, score, label in rows]

    def above(threshold, nouns):
        return [label for noun, score, label in ranked if score >= threshold and noun in nouns]

    true = [(noun, score) for noun, score, label in ranked if label]
    best_f = max(2 * sum(above(s, "abc")) / (len(above(s, "abc")) + len(true)) for _, s in true)
    average_precisions = [fmean(fmean(above(s, n)) for n, s in true if n == noun) for noun in dict(true)]
    scores = score_ranking(*frames(rows))
    assert (scores.f, scores.map) == pytest.approx((best_f, fmean(average_precisions)))


def test_a_gold_with_no_true_pair_is_refused():
    with pytest.raises(AsaresError, match="no judged pair is true"):
        score_ranking(*frames([("saw", 1, 0)]))


def test_intervals_of_two_nouns_span_their_own_scores():
    f, mean_average_precision = intervals(*frames(ROWS))
    assert f == pytest.approx((2 / 3, 0.8))
    assert mean_average_precision == pytest.approx((1 / 2, 5 / 6))


def test_a_ratio_is_paired_and_seeded():
    pairs, gold = frames([(str(i % 11), i % 7, i % 3 == 0) for i in range(99)])
    assert intervals(pairs, gold) == intervals(pairs.reverse(), gold.reverse()) != intervals(pairs, gold, seed=1)
    assert ratio_intervals(pairs, pairs, gold) == ((1, 1), (1, 1))
    assert ratio_intervals(gold.rename({"label": "score"}), pairs, gold).map.low > 1


def test_known_pairs_judge_only_the_nouns_they_cover():
    sizes = {"saw": 10, "rare": 9, "unlisted": 10}
    pairs = pl.DataFrame([{"arg1": noun, "arg2": f"v{i}"} for noun, size in sizes.items() for i in range(size)])
    known = pl.DataFrame({"arg1": ["saw", "rare", "unlisted"], "arg2": ["v1", "v1", "unseen"]})
    assert judge_by_known(pairs, known).rows() == [("saw", f"v{i}", i == 1) for i in range(10)]


def test_directions_pool_and_the_first_match_decides():
    def examples(*rows):
        return pl.DataFrame([{"sent_id": sentence, "arg1": 1, "arg2": 2, "label": label} for sentence, label in rows])

    gold = examples((1, "Cause(e1,e2)"), (2, "Cause(e2,e1)"), (3, "Other"), (4, "Part(e1,e2)"))
    matches = examples((1, "Cause(e1,e2)"), (1, "Part(e1,e2)"), (2, "Cause(e1,e2)"), (3, "Cause(e1,e2)"), (9, "Part"))
    scores = score_labels(matches, gold)
    assert scores == {"Cause": Scores(1 / 3, 1 / 2, 0.4), "Part": Scores(0, 0, 0)}
    assert macro_f1(scores) == 0.2
