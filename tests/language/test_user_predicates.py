import pytest

import asares
from asares.corpus import reading
from asares.errors import AsaresError
from tests.planted import SEEDS, TRUE_PAIRS, matched_pairs

INSTRUMENT = "instrument(N,V) :- suc(V,P), lemma(P,with), preposition(P), N =:= V + 3.\n"
NOTHING_ELSE = ["neighbours: 0", "order: no", "distances:", "between tests:", "none between:", "nearest:"]


@pytest.fixture
def mine(saved, serves):
    def relation_file(background):
        saved("mine.pl", background)
        return serves("predicates: instrument/2", 'background: "mine.pl"', *NOTHING_ELSE)

    return relation_file


@pytest.fixture
def applied(mine, saved, planted):
    rules = saved("rule.pl", "serves(N,V) :- instrument(N,V).")
    return lambda background, **options: asares.apply(rules, asares.read(planted, **options), mine(background))


def test_a_predicate_is_learned_saved_and_applied(mine, planted, tmp_path):
    run = asares.learn(planted, mine(INSTRUMENT), pairs=SEEDS)
    assert "instrument(N,V)" in run.rule_table["clause"][0]
    assert matched_pairs(run) == set(TRUE_PAIRS)
    run.save(tmp_path / "run")
    assert asares.apply(tmp_path / "run", planted, tmp_path / "run" / "relation.rel").matches.equals(run.matches)


def test_workers_run_it_too(applied, monkeypatch):
    monkeypatch.setattr(reading, "SHARD_WORDS", 900)
    assert matched_pairs(applied(INSTRUMENT, workers=1)) == set(TRUE_PAIRS)


def test_what_it_prints_is_not_taken_for_an_answer(applied):
    assert matched_pairs(applied(INSTRUMENT.replace(":-", ":- write(1),"))) == set(TRUE_PAIRS)


@pytest.mark.parametrize(
    ("background", "message"),
    [
        ("instrument(_,_) :- throw(oops).", "instrument/2 threw oops"),
        ("instrument(N,_) :- helper(N).", "instrument/2 threw .*helper/1"),
        ("instrument(_,_) :- repeat, fail.", "instrument/2 does not end"),
        ("other(_,_).", "instrument/2 is declared, but"),
        ("other(_,_).\ninstrument(N,V) :- suc(N V).", "background file.*2.*Syntax error"),
        (INSTRUMENT + "lemma(_,with).", "background file.*2.*lemma/2"),
        (INSTRUMENT + "preposition(_).", "background file.*2.*preposition/1"),
    ],
    ids=["throws", "calls the unknown", "loops", "undefined", "syntax", "redefines a literal", "redefines a class"],
)
def test_a_faulty_predicate_is_named_and_does_no_lasting_harm(applied, background, message):
    with pytest.raises(AsaresError, match=f"(?s){message}.*Correct the relation's background file"):
        applied(background)
    assert matched_pairs(applied(INSTRUMENT)) == set(TRUE_PAIRS)


def test_code_beside_a_rule_file_runs_only_when_it_is_named(mine, saved, planted, tmp_path):
    trace = tmp_path / "executed"
    relation = mine(f":- open('{trace}', write, Out), close(Out).\n{INSTRUMENT}").rename(tmp_path / "relation.rel")
    rules = saved("rules.pl", "serves(N,V) :- instrument(N,V).")
    with pytest.raises(AsaresError, match="To let it run, give --relation"):
        asares.apply(rules, planted)
    assert not trace.exists()
    asares.apply(rules, planted, relation)
    assert trace.exists()
