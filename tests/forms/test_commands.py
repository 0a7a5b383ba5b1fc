import json
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest

pytestmark = pytest.mark.usefixtures("english")
WEKA = Path("/usr/share/java/weka.jar")


def read(source):
    return pl.read_csv(source, separator="\t", infer_schema=False).fill_null("")


def test_classify_labels_what_it_is_sure_of(asares, table_file):
    before = read(table_file)
    assert asares("forms", "classify", table_file, "--out", table_file).returncode == 0
    after = read(table_file)
    assert after.select(before.columns).sort(before.columns).equals(before.sort(before.columns))
    new = after.filter(concept="")
    assert dict(new.select("subj", "predicted").rows()) == {
        **{"fund": "Trade > Buy", "index": "Trend", "director": "Statement"},
        **dict.fromkeys(["dog", "child", "rain", "cook"], ""),
    }
    assert after["confidence"][:3].cast(float).is_sorted()
    assert after.filter(pl.col("concept") != "").select((pl.col("predicted") == pl.col("concept")).all()).item()
    assert read(asares("forms", "classify", table_file).stdout.encode()).equals(after)


def test_a_saved_model_labels_another_table(asares, table_file, tmp_path):
    model, other = tmp_path / "model.json", tmp_path / "other.tsv"
    first = asares("forms", "classify", table_file, "--save", model, "--report", tmp_path / "page.html")
    assert asares("forms", "classify", table_file, "--load", model).stdout == first.stdout
    assert "(subj,fund) buy (dirobj,bond)" in (tmp_path / "page.html").read_text()
    other.write_text("form\n(subj,trust) sell (dirobj,share)\n")
    assert read(asares("forms", "classify", other, "--load", model).stdout.encode())["predicted"][0] == "Trade > Sell"
    model.write_text(json.dumps(json.loads(model.read_text()) | {"format": 2}))
    assert "newer asares" in asares("forms", "classify", other, "--load", model).stderr


def test_a_model_of_format_1_still_opens(asares, table_file):
    result = asares("forms", "classify", table_file, "--load", Path(__file__).with_name("model-1.json"))
    assert read(result.stdout.encode()).filter(subj="dog")["predicted"].item() == "Eating"


def test_no_command_loses_a_label(asares, conllu, tmp_path, table_file):
    corpus = conllu(*["bank/NOUN/2/nsubj buy/VBD/0/root mine/NOUN/2/obj", "price/NOUN/2/nsubj rise/VBD/0/root"] * 6)
    labelled = read(table_file).filter(pl.col("concept") != "").with_columns(note=pl.lit("mine"))
    labelled.write_csv(table_file, separator="\t")
    assert asares("forms", "extract", corpus, "--out", tmp_path / "new.tsv").returncode == 0
    refused = asares("forms", "cluster", tmp_path / "new.tsv", "--out", table_file)
    assert refused.returncode == 1
    assert "holds 20 labels" in refused.stderr
    assert "named twice" in asares("forms", "evaluate", table_file, "--predictions", table_file).stderr
    assert asares("forms", "extract", corpus, "--out", table_file).returncode == 0
    merged = read(table_file)
    assert labelled.join(merged, on=labelled.columns, how="anti").is_empty()
    assert merged.select("concept", "verb", "freq").rows()[:2] == [("", "buy", "6"), ("Trend", "rise", "6")]

    asares("forms", "classify", table_file, "--corpus", corpus, "--marks", tmp_path / "marks.tsv")
    assert read(tmp_path / "marks.tsv")["concept"].to_list() == ["Trade > Buy", "Trend"] * 6


def test_evaluate_with_a_column_of_folds(asares, table_file, tmp_path):
    read(table_file).with_columns(Part=pl.int_range(pl.len()) % 2).write_csv(table_file, separator="\t")
    options = ["--learner", "IBK", "--folds", "part", "--report", tmp_path / "page.html"]
    result = asares("forms", "evaluate", table_file, *options, "--predictions", tmp_path / "predicted.tsv")
    found = read(tmp_path / "predicted.tsv")
    assert found["row"].to_list() == list(map(str, range(20)))
    assert f"Accuracy {(found['predicted'] == read(table_file)['concept'][:20]).mean():.2%} on 20" in result.stdout
    assert "upper level" in result.stdout
    assert (tmp_path / "page.html").exists()


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="needs Weka")
def test_weka_reads_the_arff_file(asares, table_file, tmp_path):
    table_file.write_text(table_file.read_text() + "50% {odd}\t?\tgo\to'clock\\,\n")
    asares("forms", "evaluate", table_file, "--space", "synt-lex-sem", "--arff", tmp_path / "forms.arff")
    command = ["java", "-cp", WEKA, "weka.core.Instances", tmp_path / "forms.arff"]
    assert "Num Instances:  21" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_clauses_load_in_the_repl(asares, table_file):
    result = asares("forms", "repl", table_file, input="concept('(subj,price) rise', C).\n")
    assert result.stdout == "C = 'Trend'.\n"


def test_cluster_shows_forms_and_senses(asares, table_file, tmp_path):
    result = asares("forms", "cluster", table_file, "--clusters", 6, "--out", tmp_path / "clusters.tsv")
    of_verb = dict(read(tmp_path / "clusters.tsv").select("verb", "cluster").rows())
    assert of_verb["say"] == of_verb["declare"] != of_verb["fall"] == of_verb["drop"]
    assert "verb.communication" in result.stdout


def test_english_senses_are_not_given_to_french_forms(asares, tmp_path):
    (tmp_path / "fr.tsv").write_text("verb\tdirobj\tconcept\ncouper\tpain\tA\nmanger\tpain\tB\ntester\tfour\tB\n")
    result = asares("forms", "evaluate", tmp_path / "fr.tsv", "--space", "synt-lex-sem")
    assert result.returncode == 1
    assert "need a wordnet of the forms' language" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate", "--learner", "svm"], "Choose from J48"),
        (["evaluate", "--folds", "part"], "no column 'part'"),
        (["evaluate", "--folds", "1"], "at least two folds"),
        (["cluster", "--clusters", "99"], "at most 27 clusters"),
        (["classify", "--marks", "marks.tsv"], "both --corpus and --marks"),
    ],
)
def test_mistakes_are_explained(asares, table_file, arguments, message):
    result = asares("forms", *arguments, table_file, cwd=table_file.parent)
    assert result.returncode == 1
    assert message in result.stderr
