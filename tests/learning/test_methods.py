from itertools import cycle

import polars as pl
import pytest

import asares
from asares.errors import AsaresError
from asares.language.clause import Rule
from asares.language.syntax import read_clauses
from asares.learning import methods
from asares.learning.association import MEASURES
from asares.learning.ranking import RANKINGS
from asares.resources import bundled
from tests.planted import SEEDS, TRUE_PAIRS, conllu, matched_pairs, sentences

WRONG_PAIRS = [(noun, f"{verb}{n}", "0") for noun, _ in SEEDS for verb in ("use", "act") for n in range(6, 30)]


@pytest.fixture(scope="module", params=["en", "fr"])
def sample(request):
    return asares.read(bundled("corpora", "sample", f"handbook-{request.param}.conllu.gz"))


def example_pairs(run):
    """The examples of the last round, with the lemmas of their two words."""
    words, examples = run.corpus.parts[0].load().words, run.examples
    for side in "12":
        lemmas = words.select("sentence", pl.col("id").alias(f"id{side}"), pl.col("lemma").alias(f"arg{side}"))
        examples = examples.join(lemmas, on=["sentence", f"id{side}"])
    return examples


def check_pairs(run):
    pairs = run.pairs
    assert pairs["score"].is_finite().all()
    assert pairs["score"].is_sorted(descending=True)
    assert (pairs.select("^from_.*$").sum_horizontal() - pairs["score"]).abs().max() < 1e-5
    assert not pairs.select("arg1", "arg2").is_duplicated().any()
    assert (pairs["matches"] <= pairs["occurrences"]).all()
    assert pairs["matches"].sum() == run.matches.height


@pytest.mark.parametrize("method", ["guided", "sequential", "integrated"])
def test_each_method_learns_from_real_prose_without_labels(sample, method):
    run = asares.learn(sample, method=method, rounds=2)
    check_pairs(run)
    assert 0 < run.matches.height < run.pairs["occurrences"].sum()
    assert 0 < run.pairs["accepted"].sum() < run.pairs.height / 2
    assert all(0 < rule.confidence <= 1 and run.relation.fault_in(rule.clause) is None for rule in run.rules)
    assert all({each.predicate for each in rule.clause.body} & set(run.relation.anchors) for rule in run.rules)
    assert (run.examples["weight"].n_unique() > 2) or method != "integrated"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "sequential"},
        {"method": "integrated"},
        {"pairs": SEEDS},
        {"method": "supervised", "pairs": [*SEEDS, *WRONG_PAIRS]},
    ],
    ids=["guided", "sequential", "integrated", "seeds", "supervised"],
)
def test_a_planted_pattern_is_recovered(planted, serves, options):
    run = asares.learn(planted, serves(), **options)
    assert matched_pairs(run) == set(run.pairs.head(30).select("arg1", "arg2").rows()) == set(TRUE_PAIRS)


def test_a_relation_that_needs_seeds_grows_from_them(planted, serves):
    with pytest.raises(AsaresError, match="learned from seeds"):
        asares.learn(planted, serves("unaided: no"))
    assert matched_pairs(asares.learn(planted, serves("unaided: no"), pairs=SEEDS)) == set(TRUE_PAIRS)


def test_the_selection_of_the_paper_takes_the_positive_scores_and_as_many_from_the_end(planted, serves):
    scores = asares.learn(planted, serves(), method="mi3").pairs
    best = set(scores.filter(pl.col("score") > 0).select("arg1", "arg2").rows())
    run = asares.learn(planted, serves("support: 1"), method="sequential", selection="paper", rounds=1)
    chosen = example_pairs(run).unique(["arg1", "arg2"])
    assert set(chosen.filter(label="serves").select("arg1", "arg2").rows()) == best
    assert chosen.filter(label="none").height == len(best)


@pytest.mark.parametrize(("rank", "measure"), list(zip(cycle(RANKINGS), MEASURES)))
def test_the_evidence_adds_up_under_each_ranking_and_measure(planted, serves, rank, measure):
    run = asares.learn(planted, serves(), method="supervised", pairs=SEEDS + WRONG_PAIRS, rank=rank, measure=measure)
    check_pairs(run)
    assert (run.pairs["score"] == run.pairs["matches"]).all() == (rank == "count")


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ([], {}),
        ([], {"method": "sequential", "selection": "paper"}),
        ([], {"method": "integrated"}),
        (["unaided: no"], {"pairs": SEEDS}),
        (["unaided: no", "relation: serves(N,V) :- within(N,V,3)."], {"pairs": SEEDS}),
    ],
    ids=["guided", "paper", "integrated", "seeds", "either order"],
)
def test_an_excluded_word_gives_no_example_and_is_still_ranked(planted, serves, lines, options):
    excluded = ["tool0", "Tool7", "use1"]
    run = asares.learn(planted, serves("support: 1", *lines), exclude=excluded, **options)
    assert set(example_pairs(run)["arg1"]).isdisjoint(map(str.lower, excluded))
    assert {("tool0", "use0"), ("tool7", "use7")} <= matched_pairs(run)


@pytest.mark.parametrize(
    ("turns", "ending", "rounds"), [("aab", "fixed point", 2), ("aba", "a cycle of 2", 3), ("abc", "limit of 3", 3)]
)
def test_the_loop_says_why_it_stopped(planted, serves, monkeypatch, turns, ending, rounds):
    """The rules are scripted, so that each round retrieves other pairs than the one before."""
    bodies = {"a": "precedes(N,V)", "b": "precedes(V,N), within(N,V,3)", "c": "within(N,V,2)"}
    script = (read_clauses(f"serves(N,V) :- {bodies[turn]}.", "script")[0][1] for turn in turns)
    monkeypatch.setattr(methods, "induce", lambda *_: [Rule(next(script))])
    run = asares.learn(planted, serves(), method="sequential", rounds=3)
    assert ending in run.ending
    assert len(run.rounds) == rounds


def test_words_that_the_lexicon_lacks_are_ranked_by_the_corpus(saved, serves):
    known = ["cut/VERB with the knife/NOUN and see/VERB", "hit/VERB with the hammer/NOUN and think/VERB"]
    corpus = asares.read(saved("c.conllu", conllu(*sentences(), *known * 4)), language="en")
    run = asares.learn(corpus, serves("evidence: rules 1, association 0.1, definitions 1, practical 0.1"))
    if not run.lexicon:
        pytest.skip("needs WordNet")
    check_pairs(run)
    assert run.pairs["from_definitions"].n_unique() > 1
    assert set(run.pairs.head(32).select("arg1", "arg2").rows()) == {*TRUE_PAIRS, ("knife", "cut"), ("hammer", "hit")}


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), (1, 0), (True, False), ("yes", "None")])
def test_judged_pairs_go_to_the_ends_of_the_ranking(planted, serves, yes, no):
    unlikely = asares.learn(planted, serves(), method="mi3").pairs.row(-1)[:2]
    run = asares.learn(planted, serves(), pairs=[(*unlikely, yes), ("TOOL3 ", "use3", no)])
    check_pairs(run)
    assert run.pairs.select("arg1", "arg2", "accepted")[[0, -1]].rows() == [(*unlikely, 1), ("tool3", "use3", 0)]
    assert {rule.clause.label for rule in run.rules} == {"serves"}


def test_examples_with_several_labels_give_one_ordered_list(planted, saved):
    rows = [(4, 1, "by means"), (4, 6, "none"), (9, 1, "none"), (9, 6, "place")]
    truth = [(f"s{number}", *row) for number in range(1, 101) for row in rows]

    def table(name, rows):
        return saved(name, "sent_id,arg1,arg2,label\n" + "".join("{},{},{},{}\n".format(*row) for row in rows))

    run = asares.learn(planted, examples=table("train.csv", truth[:160]))
    applied = asares.apply(run, planted, examples=table("test.csv", truth[160:]))
    assert applied.matches.select("sent_id", "arg1", "arg2", "label").rows() == [
        r for r in truth[160:] if r[3] != "none"
    ]
    assert applied.pairs["occurrences"].sum() == 240
    spared = asares.learn(planted, examples=table("all.csv", truth), exclude=["tool0"])
    assert set(spared.pairs["arg1"]) - set(example_pairs(spared)["arg1"]) == {"tool0"}
