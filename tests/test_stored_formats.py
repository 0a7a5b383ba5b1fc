"""What an earlier release wrote opens whole, and what a later one wrote is refused."""

import shutil
from pathlib import Path

import pytest

import asares
from asares.errors import InputError
from asares.forms.saved import load_model
from asares.language.relation_file import load_relation
from asares.learning.judgements import read_judgements
from asares.rules.files import read_rules

V1 = Path(__file__).with_name("stored") / "v1"
USES = [("scie", "couper"), ("clé", "serrer"), ("lime", "polir")]


def test_a_rule_file(qualia):
    learned, written = read_rules(V1 / "rules.pl", qualia)
    assert (learned.positives, learned.negatives, learned.confidence, written.confidence) == (12, 1.5, 0.8, None)
    run = asares.apply(V1 / "rules.pl", V1 / "index")
    assert run.matches.select("sentence", "arg2", "rule").rows() == [(0, 1, 1), (1, 1, 1), (1, 6, 2), (2, 1, 1)]


def test_a_run(tmp_path):
    run = asares.load(V1 / "run")
    assert (run.relation.name, run.relation.limits.support, run.settings["method"]) == ("sert", 2, "supervised")
    assert [rule.positives for rule in run.rules] == [3]
    assert [(each.positives, each.negatives, each.rules) for each in run.rounds] == [(3, 3, run.rules)]
    assert run.pairs.filter(accepted=1).select("arg1", "arg2").rows() == USES
    assert run.matches.select("lemma1", "lemma2").rows() == USES
    assert (run.pairs.height, run.given.height, run.examples.height) == (6, 6, 6)
    assert asares.apply(run, run.corpus).matches.filter(arg1=4, arg2=1).height == 3
    run.save(tmp_path)
    assert asares.load(tmp_path).pairs.equals(run.pairs)


def test_an_index():
    corpus = asares.read(V1 / "index")
    [part] = (part.load() for part in corpus.parts)
    assert (corpus.language, len(part), part.sentences["sent_id"].to_list()) == ("fr", 21, ["s1", "s2", "s3"])
    assert part.words.select("id", "lemma", "upos").row(10) == (4, "clé", "NOUN")


def test_judgements():
    assert read_judgements(V1 / "judgements.tsv").rows() == [("clé", "serrer", "1"), ("scie", "partir", "0")]


def test_a_model_of_forms():
    model = load_model(V1 / "forms-model.json")
    assert (model.learner, model.space, model.language, model.concepts) == ("linear", "rich", "fr", ["Coupe", "none"])
    assert list(map(str, model.forms)) == ["(subj,scie) couper (dirobj,bois)", "(subj,ouvrier) partir"]


@pytest.mark.parametrize(
    ("name", "version", "opening"),
    [
        ("rules.pl", "format 1", lambda path: read_rules(path, load_relation("qualia"))),
        ("run/run.json", '"format": 1', lambda path: asares.load(path.parent)),
        ("index/index.json", '"format": 1', lambda path: asares.read(path.parent)),
        ("judgements.tsv", "0\t1", read_judgements),
        ("forms-model.json", '"format": 1', load_model),
    ],
    ids=["rules", "run", "index", "judgements", "forms"],
)
def test_a_newer_version_is_refused(tmp_path, name, version, opening):
    path = shutil.copytree(V1, tmp_path / "newer") / name
    path.write_bytes(path.read_bytes().replace(version.encode(), version.encode() + b"00"))
    with pytest.raises(InputError, match=r"format version 100, .*Upgrade"):
        opening(path)
