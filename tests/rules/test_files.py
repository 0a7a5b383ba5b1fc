"""Rule files."""

import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asares.errors import AsaresError
from asares.language.clause import Clause, Literal, Rule
from asares.rules.files import add_rule, read_labels, read_rules, rules_text
from asares.rules.pattern_reading import read_pattern


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rules.pl"


def count_in_prolog(path, label):
    goal = f"aggregate_all(count, clause({label}(_,_), _), N), print(N)"
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", path]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"}, timeout=60)
    assert (result.returncode, result.stderr) == (0, "")
    return int(result.stdout)


def test_prolog_loads_any_rules_in_silence_and_they_read_back(path, relation, hostile, wild_clauses, cover):
    arguments = relation.candidates.arguments
    clauses = [Clause(f"x{text}", arguments, (Literal("lemma", (arguments[0], text)),)) for text in hostile]
    rules = [Rule(clause, 1200.0, 0.25, 0.9375) for clause in [*clauses, *wild_clauses(150)]]
    path.write_text(rules_text(rules, relation), encoding="utf-8")
    assert count_in_prolog(path, "one") == sum(rule.clause.label == "one" for rule in rules) > 1
    for read, rule in zip(read_rules(path, relation), rules, strict=True):
        assert read == Rule(read.clause, 1200.0, 0.25, 0.9375)
        assert (read.clause.label, cover(read.clause)) == (rule.clause.label, cover(rule.clause))


@pytest.mark.parametrize(
    ("old", "new", "confidences"),
    [
        ("\n", "\r\n", [0.5, 0.25]),
        ("% asares", "\ufeff% asares", [0.5, 0.25]),
        ("\n", "  \n", [0.5, 0.25]),
        ("Rule 1", "Rule 7", [0.5, 0.25]),
        ("suc(V,N)", "suc(N,V)", [None, 0.25]),
        ("is_qualia(N,V)", "telic(N,V)", [None, None]),
        ("0.5\n", "0.5\nis_qualia(N,V).\n", [None, None, 0.25]),
        ("confidence 0.5", "confidence 50", [None, 0.25]),
    ],
)
def test_figures_last_while_their_clause_does(path, qualia, old, new, confidences):
    rules = [Rule(read_pattern("V + N", qualia), confidence=0.5), Rule(read_pattern("V -> N", qualia), confidence=0.25)]
    path.write_bytes(rules_text(rules, qualia).replace(old, new).encode())
    assert [rule.confidence for rule in read_rules(path, qualia)] == confidences


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a(N,V).\n:- halt.", "line 2"),
        (":- encoding(utf8). :- halt.", "line 1"),
        (":- discontiguous a/2, halt.", "line 1"),
        ("\n\na(N,V) :- nuon(N).", "line 3: nuon is not a known predicate. Did you mean noun?"),
        ("suc(N,V) :- noun(N).", "line 1: suc cannot be a label"),
        ("length(N,V).", "since Prolog uses that name"),
        ("'='(N,V).", "since Prolog uses that name"),
        ("% asares rules, format 2\nanything", "Upgrade"),
    ],
)
def test_a_faulty_file_is_refused(path, qualia, text, message):
    path.write_text(text)
    with pytest.raises(AsaresError) as error:
        read_rules(path, qualia)
    assert message in str(error.value) and "rules.pl" in str(error.value)


def test_an_empty_rule_set_and_the_labels_alone(path, qualia):
    path.write_text(rules_text([], qualia))
    assert read_rules(path, qualia) == []
    path.write_text("b(X,Y) :- unheard_of(X).\na(X,Y).\nb(X,Y).")
    assert read_labels(path) == ["b", "a"]


def test_adding_a_rule_keeps_what_the_user_wrote(path, qualia):
    mine = "% mine\nis_qualia(N,V) :- suc(V,N).\nother(N,V) :- suc(N,V). % no line end"
    path.write_text(mine)
    clause = read_pattern('V + "é" + N', qualia)
    assert [add_rule(path, clause, qualia), add_rule(path, clause, qualia)] == [3, None]
    assert mine in path.read_text(encoding="utf-8")
    assert read_rules(path, qualia)[2] == Rule(clause)
    assert count_in_prolog(path, "is_qualia") == 2


PIECES = [":- discontiguous ", "a/2", "'", ".", "\n", "a(N,V)", " :- ", "% Rule 1, a: N & V\n", "% confidence 1", "\f"]


@given(st.lists(st.sampled_from([*PIECES, "% asares rules, format ", "²", "1"]), max_size=8).map("".join))
def test_any_file_gives_rules_or_an_explanation(tmp_path_factory, qualia, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed.pl"
    path.write_text(text, encoding="utf-8")
    try:
        assert all(rule.clause.label == "a" for rule in read_rules(path, qualia))
    except AsaresError as error:
        assert "fuzzed.pl" in str(error)
