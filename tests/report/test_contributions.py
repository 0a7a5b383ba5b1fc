"""What a rule alone contributes is what a run without it loses."""

from dataclasses import replace

import polars as pl
import pytest

from asares.learning.task import PAIR, PLACE, Task
from asares.report import contributions as module
from asares.resources import bundled
from asares.runs import load_run

RULES = """
near(N,V) :- dep(V,dobj,N).
far(N,V) :- precedes(V,N), within(N,V,2).
near(N,V) :- within(N,V,3).
near(N,V) :- precedes(V,N), within(N,V,4).
"""


@pytest.fixture(scope="module")
def run(asares, tmp_path_factory):
    folder = tmp_path_factory.mktemp("contributions")
    (folder / "rules.pl").write_text(RULES)
    corpus = bundled("corpora", "sample", "handbook-en.conllu.gz")
    asares("apply", folder / "rules.pl", corpus, "--relation", "qualia", "--out", folder / "run")
    return load_run(folder / "run")


def labelled(run, rules):
    matches = Task(run.corpus, run.relation).matches([rule.clause for rule in rules])
    return matches.with_columns(label=pl.Series([rule.clause.label for rule in rules]).gather(matches["rule"] - 1))


def test_sole_matches_and_pairs_are_those_lost_without_the_rule(run):
    whole, figures = labelled(run, run.rules), module.contributions(run)
    for at in range(len(run.rules)):
        without = labelled(run, [*run.rules[:at], *run.rules[at + 1 :]])
        kept = whole.join(without, on=[*PLACE, "label"], how="semi")
        assert figures["sole_matches"][at] == len(whole) - len(kept) > 0
        assert figures["sole_pairs"][at] == whole.n_unique(PAIR) - kept.n_unique(PAIR)
    assert not figures["estimated"].any()


def test_a_sample_gives_close_figures_and_says_so(run, monkeypatch):
    exact = module.contributions(run)
    monkeypatch.setattr(module, "MOST_MATCHES", len(run.matches) * 2 // 3)
    estimate = module.contributions(run)
    assert estimate["estimated"].all() and estimate["matches"].equals(exact["matches"])
    assert estimate["sole_matches"].to_list() == pytest.approx(exact["sole_matches"].to_list(), rel=0.25)


def test_a_run_without_rules_has_no_figures(run):
    assert module.contributions(replace(run, rules=[], matches=run.matches.clear())).is_empty()
