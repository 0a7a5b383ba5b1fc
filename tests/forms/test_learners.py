import subprocess

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB

from asares.forms import evaluation
from asares.forms.clustering import METHODS, cluster, clustering_error, describe_clusters
from asares.forms.folds import deal
from asares.forms.form import Form
from asares.forms.learners.model import Examples
from asares.forms.learners.neighbours import mismatches
from asares.forms.learners.registry import LEARNERS, PAPER_LEARNERS, find_learner
from asares.forms.notation import parse_form
from asares.forms.spaces import Space
from asares.forms.table import read_forms

VALUES = st.sampled_from(["x", "y", "ANY", "a'). :- halt. %"])
FORMS = st.builds(Form.of, st.sampled_from("pqr"), st.dictionaries(st.sampled_from(["subj", "dirobj", "in"]), VALUES))
TABLES = st.lists(st.tuples(FORMS, st.sampled_from(["A", "B", "it's"])), min_size=1, max_size=25)


def examples_of(rows, space="synt-lex"):
    forms, concepts = zip(*rows, strict=True)
    return Examples.of(Space(space, forms, None), concepts)


@settings(max_examples=25)
@given(TABLES, st.sampled_from(["synt-lex", "rich"]))
def test_every_learner_takes_any_table(rows, space):
    examples = examples_of(rows, space)
    for name in LEARNERS:
        model = find_learner(name)(examples.where(examples.rows % 3 != 1))
        guesses = model.guess(examples.rows)
        assert set(guesses.labels) <= {-1, *range(len(examples.concepts))}
        assert ((guesses.strengths >= 0) & (guesses.strengths <= 1)).all()
        assert model.describe()


@settings(max_examples=25)
@given(TABLES)
def test_the_sparse_counts_agree_with_plain_ones(rows):
    examples = examples_of(rows)
    nominal, totals = examples.space.nominal, examples.totals
    expected = (nominal.codes[:, None] != nominal.codes).sum(axis=2)
    assert (mismatches(nominal, examples.rows, examples.rows) == expected).all()
    bayes = CategoricalNB(min_categories=nominal.sizes, class_prior=(totals + 1) / (totals + 1).sum())
    chances = bayes.fit(nominal.codes, examples.labels).predict_proba(nominal.codes)
    assert find_learner("naivebayes")(examples).guess(examples.rows).strengths == pytest.approx(chances.max(axis=1))


@settings(max_examples=8)
@given(TABLES)
def test_prolog_gives_the_clauses_the_same_meaning(tmp_path_factory, rows):
    examples = examples_of(rows)
    model, path = find_learner("ilp")(examples), tmp_path_factory.mktemp("clauses") / "rules.pl"
    path.write_text(model.program(), encoding="utf-8")
    command = ["swipl", "-f", "none", "-g", "forall(concept(_, C), writeln(C))", "-t", "halt", path]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.splitlines() == [examples.concepts[label] for label in model.guess(examples.rows).labels]
    assert not result.stderr


@settings(max_examples=25)
@given(TABLES, st.sampled_from(list(METHODS)), st.integers(1, 4))
def test_any_table_can_be_clustered(rows, method, count):
    space = examples_of(rows, "rich").space
    found = cluster(space, min(count, len(set(space.forms))), method)
    sizes = describe_clusters(space, found)["size"].to_list()
    assert sizes == sorted(sizes, reverse=True)
    assert len(sizes) <= count
    assert sum(sizes) == len(rows)


def test_clusters_are_paired_with_concepts_one_to_one():
    assert clustering_error(np.array([1, 1, 2, 2, 3, 3]), ["A", "A", "A", "A", "B", ""]) == pytest.approx(2 / 5)


def test_folds_spread_concepts_and_keep_verbs_together():
    rows = [(Form.of(f"v{n % 12}" + "_up" * (n > 40), {"subj": f"s{n}"}), "AB"[n % 2]) for n in range(60)]
    examples = examples_of(rows)
    assert set(np.bincount(deal(examples, 3) * 2 + examples.labels)) == {10}
    folds = deal(examples, 3, by_verb=True)
    assert (folds[:48] == folds[12:]).all()
    assert set(folds) == {0, 1, 2}


def test_a_tree_names_its_senses(english, table_file):
    table = read_forms(table_file)
    examples = Examples.of(Space("synt-lex-sem", table.forms, english), table.concepts)
    assert "verb is under get.v.01: Trade > Buy (4 of 4)" in find_learner("J48")(examples).describe()


@pytest.fixture(scope="module")
def business(shared_data, english):
    table = read_forms(shared_data / "forms" / "business.tsv")
    spaces = {name: Space(name, table.forms, english) for name in ("synt-lex", "synt-lex-sem", "rich")}

    def predict(learner, space, column):
        examples = Examples.of(spaces[space], table.concepts)
        folds = evaluation.column_folds(table, examples, column)
        return evaluation.cross_validate(find_learner(learner), examples, folds)

    return table, spaces, predict


@pytest.mark.parametrize("name", PAPER_LEARNERS)
def test_the_papers_learners_agree_with_weka(business, shared_data, name):
    weka = pl.read_csv(shared_data / "forms" / "weka" / "predictions.tsv.gz", separator="\t").filter(learner=name)
    runs = weka.sort("row").partition_by("space", "folds", as_dict=True)
    assert len(runs) == 4
    for (space, column), stored in runs.items():
        agreement = (business[2](name, space, column)["predicted"] == stored["predicted"]).mean()
        assert agreement >= (0.98 if name == "DecisionTable" else 0.99)


def test_the_defaults_reach_their_floors(business):
    table, spaces, predict = business
    assert evaluation.accuracy(predict("linear", "rich", "verb_fold")) >= 0.88
    assert evaluation.accuracy(predict("ilp", "rich", "verb_fold")) >= 0.72
    assert clustering_error(cluster(spaces["rich"]), table.concepts) <= 0.38


def test_without_pooling_a_guess_does_not_depend_on_the_other_unlabelled_forms(english):
    labelled = ["buy (dirobj,firm)", "(subj,price) rise (by,percent_ne)"]

    def strength(other, pooled):
        space = Space("rich", [*map(parse_form, [*labelled, "gain (in,year)", other])], english, pooled)
        return find_learner("linear")(Examples.of(space, ["Buy", "Rise", "", ""])).guess(np.array([2])).strengths[0]

    others = ["gain (dirobj,firm)", "(subj,price) gain (by,percent_ne)"]
    assert strength(others[0], False) == pytest.approx(strength(others[1], False))
    assert strength(others[0], True) != pytest.approx(strength(others[1], True))
