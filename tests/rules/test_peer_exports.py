"""The tasks for Aleph and Popper must mean, in SWI-Prolog, what the language means in asares."""

import random
import re
import subprocess
from dataclasses import replace

import pytest

import asares
from asares.errors import AsaresError
from asares.language.relation_file import load_relation
from asares.rules.exports import export
from asares.rules.exports.problem import identifier

WORDS = [
    ("saw", "NOUN", "NN", "Sem=tool"),
    ("plank", "NOUN", "NN", "_"),
    ("cut", "VERB", "VB", "_"),
    ("with", "ADP", "IN", "_"),
    ("à", "ADP", "IN", "_"),
    ("').halt.%", "PRON", "PRP$", "_"),
    (",", "PUNCT", ",", "_"),
]
LENGTH, SENTENCES = 8, 60


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    """Random sentences, each with one example. It is positive when its second word closely precedes its first."""
    folder, draw = tmp_path_factory.mktemp("task"), random.Random(0)
    lines, rows = [], ["sent_id\targ1\targ2\tlabel"]
    for sentence in range(1, SENTENCES + 1):
        for word, (lemma, upos, xpos, misc) in enumerate(draw.choices(WORDS, k=LENGTH), 1):
            role = draw.choice(["obj", "nmod:poss"]) if word > 1 else "root"
            head = draw.randrange(1, word) if word > 1 else 0
            lines.append(f"{word}\t{lemma}\t{lemma}\t{upos}\t{xpos}\t_\t{head}\t{role}\t_\t{misc}")
        lines.append("")
        first, second = draw.sample(range(1, LENGTH + 1), 2)
        rows.append(f"{sentence}\t{first}\t{second}\t{'near' if 0 < first - second <= 5 else 'none'}")
    (folder / "c.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "e.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")
    return folder / "c.conllu", folder / "e.tsv"


@pytest.fixture(scope="module")
def run(task):
    return asares.learn(task[0], "surface", examples=task[1])


def swipl(goal, *files):
    command = ["swipl", "-f", "none", "--on-error=status", "--on-warning=status", "-g", goal, "-t", "halt", *files]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("language", "ours", "theirs"),
    [
        ("surface", "precedes(B,A), within(A,B,3)", "precedes(B,A), within_3(A,B)"),
        ("surface", "none_between(A,B,verb)", "no_class_verb_between(A,B)"),
        ("surface", "none_between(A,B,comma)", "no_class_comma_between(B,A)"),
        ("surface", "suc(A,C), suc(C,D), sem(D,tool)", "suc(A,C), suc(C,D), sem_tool(D)"),
        ("surface", "pred(B,C), lemma(C,'à')", "pred(B,C), closed_class_lemma__e0_(C)"),
        ("surface", "xpos(A,'PRP$')", "xpos_PRP_24_(A)"),
        ("surface", "initial(B)", "initial(B)"),
        ("pairs", "in_between(A,B,C), noun(C), sem(C,tool)", "in_between(A,B,C), class_noun(C), sem_tool(C)"),
        ("pairs", "dep(A,'nmod:poss',C), verb(C)", "dep_nmod_3a_poss(A,C), class_verb(C)"),
        ("pairs", "dep(C,obj,A), noun(C)", "head_obj(A,C), class_noun(C)"),
        ("pairs", "dominates(B,A)", "dominates(B,A)"),
    ],
)
def test_a_clause_covers_the_same_examples(run, task, tmp_path, language, ours, theirs):
    export(replace(run, relation=load_relation(language)), "popper").save(tmp_path / "popper")
    (tmp_path / "rules.pl").write_text(f"near(A,B) :- {ours}.\n", encoding="utf-8")
    matches = asares.apply(tmp_path / "rules.pl", task[0], language, examples=task[1]).matches
    expected = {
        (LENGTH * at + one - 1, LENGTH * at + two - 1) for at, one, two in matches["sentence", "arg1", "arg2"].rows()
    }
    goal = f"forall(((pos(near(A,B)) ; neg(near(A,B))), {theirs}), format('~d ~d~n', [A,B]))"
    printed = swipl(goal, tmp_path / "popper" / "bk.pl", tmp_path / "popper" / "exs.pl")
    assert {tuple(map(int, line.split())) for line in printed.splitlines()} == expected
    assert 0 < len(expected) < SENTENCES


def test_aleph_gets_the_limits_the_examples_and_a_mode_for_each_predicate(run):
    files = export(run, "aleph").content
    positives = (run.examples["label"] == "near").sum()
    assert (files["task.f"].count("\n"), files["task.n"].count("\n")) == (positives, SENTENCES - positives)
    settings = dict(re.findall(r":- set\((\w+), (.*)\)\.", files["task.b"]))
    limits = {"i": "3", "clauselength": "6", "minacc": "0.8", "minpos": "10", "nodes": "5000"}
    assert settings == limits | {"noise": str(SENTENCES - positives)}
    moded = set(re.findall(r":- modeb\(., (\w+)", files["task.b"]))
    assert moded == set(re.findall(r":- determination\(near/2, (\w+)", files["task.b"]))
    assert moded == set(re.findall(r"^(\w+)\(", files["task.b"], re.MULTILINE)) - {"next_words"}
    assert not any(name.startswith(("dep_", "lemma_")) for name in moded)


def test_popper_gets_a_direction_for_each_predicate(run):
    bias = export(run, "popper").content["bias.pl"]
    assert set(re.findall(r"_pred\((\w+)", bias)) == set(re.findall(r"direction\((\w+)", bias))
    for declaration in ("direction(suc,(in,out))", "direction(precedes,(in,in))", "direction(upos_NOUN,(in,))"):
        assert f"{declaration}.\n" in bias


def relabelled(run, label):
    labels = run.examples["label"].clone().scatter(0, label)
    return replace(run, examples=run.examples.with_columns(labels))


def test_other_labels_are_counter_examples_for_aleph_and_too_many_for_popper(run):
    several = relabelled(run, "Cause-Effect(e1,e2)")
    files = export(several, "aleph").content
    assert files["task.n"].count(identifier("Cause-Effect(e1,e2)")) == SENTENCES - 1
    assert (files["task.f"] + files["task.n"]).count("\n") == 2 * SENTENCES
    with pytest.raises(AsaresError, match="one predicate"):
        export(several, "popper")


def test_refusals(run):
    with pytest.raises(AsaresError, match="no examples"):
        export(replace(run, examples=None), "aleph")
    with pytest.raises(AsaresError, match="another predicate"):
        export(relabelled(run, "within_3"), "aleph")


def test_a_saved_run_exports_the_same_task(run, tmp_path, asares):
    run.save(tmp_path / "run")
    assert asares("export", tmp_path / "run", "--to", "aleph", "--out", tmp_path / "task").returncode == 0
    for name, text in export(run, "aleph").content.items():
        assert (tmp_path / "task" / name).read_text(encoding="utf-8") == text
