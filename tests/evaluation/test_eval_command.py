import contextlib
import json
import subprocess
import sys

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asares.errors import AsaresError
from asares.evaluation.gold import read_gold
from asares.evaluation.runs import evaluate_matches, evaluate_pairs

GOLD = "arg1\targ2\tlabel\nscie\tcouper\t1\nscie\tvoir\t0\nclé\tserrer\t1\nclé\tvoir\t0\n"
PAIRS = "arg1\targ2\tscore\taccepted\nscie\tcouper\t3\t1\nclé\tvoir\t2\t1\nclé\tserrer\t1\t0\nscie\tvoir\t0\t0\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run $x^$")
    (folder / "pairs.tsv").write_text(PAIRS, encoding="utf-8")
    (folder / "matches.tsv").write_text("sent_id\targ1\targ2\tlabel\trule\ns1\t1\t2\tsite\t1\n")
    return folder


def gold_file(folder, text, name="gold.tsv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_table_and_the_figure(asares, run, tmp_path):
    for name in ("a.svg", "b.svg"):
        result = asares("eval", run, "--gold", gold_file(tmp_path, GOLD), "--plot", tmp_path / name)
    figures = "0.667 1.000 0.800 0.667-1.000 0.750 0.500-1.000 0.500 0.500 0.500"
    assert " ".join(result.stdout.splitlines()[1].split()) == f"{run} {figures}"
    assert run.name in (tmp_path / "a.svg").read_text()
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


def test_token_examples_score_the_matches(asares, run, tmp_path):
    gold = gold_file(tmp_path, "sent_id\targ1\targ2\tlabel\ns1\t1\t2\tsite\ns1\t3\t2\tsite\n")
    assert asares("eval", run, "--gold", gold).stdout.splitlines()[1].split()[-4:] == [
        "site",
        "1.000",
        "0.500",
        "0.667",
    ]


def test_token_examples_mean_the_same_as_for_learning(tmp_path):
    gold = gold_file(tmp_path, "sent_id;arg1;arg2;label\n1,0;1,0;2,0;site\n2,0;1,0;2,0;Site\n2,0;3,0;2,0;0\n", "g.csv")
    assert read_gold(gold).rows.rows() == [("1", "1", "2", "site"), ("2", "1", "2", "site"), ("2", "3", "2", "none")]


def test_a_gold_saved_by_a_spreadsheet_reads_the_same(tmp_path):
    saved = "\ufeffArg1;Arg2;Label\r\nScie ;couper;1\r\nscie;voir;0\r\n;;\r\ncle\u0301;serrer;1\r\nclé;voir;0\r\n"
    saved += "scie;couper;1\r\nclé;unjudged;\r\n"
    assert read_gold(gold_file(tmp_path, saved, "gold.csv")).rows.equals(read_gold(gold_file(tmp_path, GOLD)).rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOLD + "scie\tcouper\t0\n", "scie, couper is both"),
        (GOLD + "scie\tplier\tmaybe\n", "line 6: the label is 'maybe'"),
        (GOLD.replace("\t1", "\t0"), "no pair is true"),
        (GOLD.replace("arg1\targ2", "arg2\targ1"), "ranks none of these pairs"),
        ("sent_id\targ1\targ2\tlabel\ns9\t1\t2\tsite\n", "asares apply"),
    ],
)
def test_a_gold_that_would_mislead_is_refused(asares, run, tmp_path, text, message):
    result = asares("eval", run, "--gold", gold_file(tmp_path, text))
    assert result.returncode == 1 and message in result.stderr and result.stdout == ""


cells = st.lists(st.sampled_from(["", "0", "1", "2", "scie", "couper", "s1", "none", '"', "{x}"]), max_size=4)


@given(st.sampled_from(["arg1\targ2", "arg1\targ2\tlabel", "sent_id\targ1\targ2\tlabel"]), st.lists(cells, max_size=5))
def test_any_gold_gives_scores_or_a_message(run, header, rows):
    with contextlib.suppress(AsaresError):
        gold = read_gold(gold_file(run, "\n".join([header, *map("\t".join, rows)])))
        scores = evaluate_matches(run, gold).values() if gold.kind == "examples" else [evaluate_pairs(run, gold).best]
        assert scores and all(0 <= score.f <= 1 for score in scores)


@pytest.fixture
def reference(shared_data):
    script = shared_data.parent / "tools" / "score.py"
    return lambda *arguments: subprocess.check_output([sys.executable, script, *arguments])


@pytest.mark.parametrize(("name", "people"), [("en-woodworking", "en-conceptnet"), ("fr-cuisine", "fr-jeuxdemots")])
def test_rankings_agree_with_the_reference_scorer(asares, reference, shared_data, tmp_path, name, people):
    corpus, pairs = shared_data / "corpora" / f"{name}.conllu.gz", tmp_path / "pairs.tsv"
    pairs.write_bytes(reference("mi3", corpus))
    judged, known = shared_data / "qualia" / f"{name}.judged.tsv", shared_data / "qualia" / f"{people}.pairs.tsv"
    for gold, output in [
        (judged, reference("pairs", pairs, judged)),
        (known, reference("known", pairs, known, corpus)),
    ]:
        [record] = json.loads(asares("eval", tmp_path, "--gold", gold, "--json").stdout)
        assert {key: round(record[key], 3) for key in ("f", "precision", "recall", "map")} == json.loads(output)


def test_labels_agree_with_the_reference_scorer(asares, reference, shared_data, tmp_path):
    gold, matches = shared_data / "relations" / "semeval-test.examples.tsv", tmp_path / "matches.tsv"
    examples = pl.read_csv(gold, separator="\t")
    wrong = examples.with_columns(pl.col("label").shuffle(seed=1)).sample(fraction=0.3, seed=2)
    pl.concat([wrong, examples.sample(fraction=0.8, seed=3)]).write_csv(matches, separator="\t")
    [record] = json.loads(asares("eval", tmp_path, "--gold", gold, "--json").stdout)
    found = {label: round(scores["f"], 3) for label, scores in record["labels"].items()}
    assert found == json.loads(reference("examples", matches, gold))
    assert {"macro_f1": round(record["macro_f1"], 3)} == json.loads(reference("semeval", matches, gold))
